#include "law/automata/strategy.hpp"

#include "law/automata/automata.hpp"

namespace grundy::app::automata {
namespace {

class AutomaticStrategy : public Strategy {
public:
    explicit AutomaticStrategy(Induction& induction)
        : names_(induction.context().game.names),
          parameters_(induction.context().game.parameters),
          two_sided_(induction.context().two_sided),
          coding_(induction.values().coding) {
        for (const Node& node : induction.context().nodes) {
            for (int grade = 0; grade < (coding_ == Coding::outcome ? 2 : 1); ++grade) {
                for (std::size_t move = 0; move < node.moves.size(); ++move) {
                    Relation good = induction.choices(node, move, grade);
                    if (good.is_empty()) continue;
                    choices_.push_back({node.form, node.player, node.moves[move], std::move(good)});
                }
            }
        }
    }

    AutomaticStrategy(const TermReader& reader, const Value& saved)
        : names_(saved.at(1).texts()),
          parameters_(saved.at(2).texts()),
          two_sided_(saved.at(3).boolean()),
          coding_(static_cast<Coding>(saved.at(4).integer())) {
        for (const Value& each : saved.at(5).items()) {
            choices_.push_back({reader.symbolic(each.at(0)),
                                static_cast<Player>(each.at(1).integer()), reader.move(each.at(2)),
                                Relation::restored(each.at(3))});
        }
    }

    [[nodiscard]] Value saved(TermWriter& writer) const override {
        Value choices = Value::list();
        for (const Choice& each : choices_) {
            choices.push_back(Value::tuple({writer.write(each.form), static_cast<int>(each.player),
                                            writer.write(each.move), each.good.saved()}));
        }
        return Value::tuple({"automata", names_, parameters_, two_sided_, static_cast<int>(coding_),
                             std::move(choices)});
    }

    [[nodiscard]] std::optional<std::vector<Value>> move_to(
        const Value& position, Player mover, const Integer& value,
        const Value& parameters) const override {
        Bindings known = values_of(position, names_);
        for (const std::string& name : parameters_) {
            known.emplace(name, Integer::of(parameters.at(name)));
        }
        int bits = 0;
        for (const auto& [name, number] : known) {
            if (number < 0) return std::nullopt;
            bits = std::max(bits, number.bit_length());
        }
        // Under powers, no Grundy value is far above the number of digits.
        if (coding_ == Coding::power && value > 2 * bits + 4096) return std::nullopt;
        if (coding_ != Coding::outcome) {
            known[grade_track] = coding_ == Coding::power ? Integer(1) << value.clamped() : value;
        }
        const std::optional<Symbolic> form = form_of_value(position, names_);
        for (const Choice& each : choices_) {
            if (each.form != form || (two_sided_ && each.player != mover)) continue;
            std::optional<Bindings> chosen = each.good.complete(known);
            if (!chosen) continue;
            chosen->insert(known.begin(), known.end());
            if (auto parts = each.move.parts_at(*chosen, max_listed_parts)) return parts;
        }
        return std::nullopt;
    }

private:
    /// A node's move with its `Induction::choices`.
    struct Choice {
        Symbolic form;
        Player player;
        GuardedMove move;
        Relation good;
    };

    std::vector<std::string> names_, parameters_;
    bool two_sided_;
    Coding coding_;
    std::vector<Choice> choices_;  ///< for each node, wins before draws
};

Relation targets_of(const ProofContext& context, const Node& node, const GuardedMove& move) {
    Translator& translator = context.translator(binary);
    Relation relation = translator.condition(context.legal(node, move));
    for (const auto& [name, term] : context.game.bind(move.parts.at(0))) {
        relation &= translator.equals("#after " + name, term);
    }
    return relation.exists_all(loop_names(move));
}

bool may_coincide(const ProofContext& context, const Node& node, const GuardedMove& extra,
                  const GuardedMove& plain) {
    const std::vector<std::string>& names = context.game.names;
    return form_of(extra.parts.at(0), names) == form_of(plain.parts.at(0), names) &&
           !(targets_of(context, node, extra) & targets_of(context, node, plain)).is_empty();
}

}  // namespace

std::shared_ptr<const Strategy> strategy_of(Induction& induction) {
    return std::make_shared<AutomaticStrategy>(induction);
}

std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved) {
    return std::make_shared<AutomaticStrategy>(reader, saved);
}

bool parts_tell_the_move(const ProofContext& context) {
    try {
        for (const Node& node : context.nodes) {
            for (const GuardedMove& extra : node.moves) {
                for (const GuardedMove& plain : node.moves) {
                    if (extra.again && !plain.again && may_coincide(context, node, extra, plain)) {
                        return false;
                    }
                }
            }
        }
        return true;
    } catch (const Unsupported&) {
        return false;
    } catch (const TooLarge&) {
        return false;
    }
}

std::optional<Symbolic> form_of_value(const Value& position,
                                      const std::vector<std::string>& names) {
    try {
        return form_of(Symbolic::of(position), names);
    } catch (const Unsupported&) {
        return std::nullopt;
    }
}

}  // namespace grundy::app::automata
