#include "law/smt/strategy.hpp"

#include "law/smt/smt.hpp"

namespace grundy::app::smt {
namespace {

constexpr std::int64_t max_copies = 100'000;

/// `value`, with its terms replaced by the next of `numbers`.
Value filled_in(const Symbolic& value, Sample::const_iterator& numbers) {
    if (value.is_term()) return (numbers++)->value();
    if (!value.is_tuple()) return value.constant();
    Value items = Value::tuple({});
    for (const Symbolic& item : value.items()) items.push_back(filled_in(item, numbers));
    return items;
}

class WitnessStrategy final : public Strategy {
public:
    /// From positions of `form`, a move with no loop that is right wherever its guard holds.
    struct Rule {
        Symbolic form;
        std::optional<Player> mover;  ///< nothing if it is for both
        GuardedMove move;
    };

    WitnessStrategy(Variables position_names, Variables parameters, std::vector<Rule> rules)
        : position_names_(std::move(position_names)),
          parameters_(std::move(parameters)),
          rules_(std::move(rules)) {
        for (const Rule& rule : rules_) {
            Variables names = parameters_;
            names.emplace_back(target_name);
            for (const Term& term : rule.form.integers()) names.push_back(term.name());
            Terms terms{rule.move.scope.guard};
            for (std::size_t i = 0; i < rule.move.parts.size(); ++i) {
                terms.push_back(rule.move.copies.empty() ? 1 : rule.move.copies[i]);
                for (const Term& term : rule.move.parts[i].integers()) terms.push_back(term);
            }
            functions_.emplace_back(terms, names);
        }
    }

    [[nodiscard]] std::optional<std::vector<Value>> move_to(
        const Value& position, Player mover, const Integer& value,
        const Value& parameters) const override {
        const Symbolic given = Symbolic::of(position);
        Sample point;
        for (const std::string& name : parameters_)
            point.push_back(Integer::of(parameters.at(name)));
        point.push_back(value);
        for (const Term& term : given.integers()) point.push_back(term.value());
        try {
            const Symbolic form = form_of(given, position_names_);
            for (std::size_t i = 0; i < rules_.size(); ++i) {
                if (rules_[i].form != form || rules_[i].mover.value_or(mover) != mover) continue;
                const Sample numbers = functions_[i](point);
                if (numbers[0] != 0) return parts_from(rules_[i].move, numbers);
            }
            return std::nullopt;
        } catch (const Unsupported&) {
            return std::nullopt;
        } catch (const Undefined&) {
            return std::nullopt;
        }
    }

    [[nodiscard]] Value saved(TermWriter& writer) const override {
        Value rules = Value::tuple({});
        for (const auto& [form, mover, move] : rules_) {
            const Value whose = mover ? Value(static_cast<int>(*mover)) : Value();
            rules.push_back(Value::tuple({writer.write(form), whose, writer.write(move)}));
        }
        return Value::tuple({"smt", position_names_, parameters_, std::move(rules)});
    }

private:
    static std::vector<Value> parts_from(const GuardedMove& move, const Sample& numbers) {
        std::vector<Value> parts;
        auto next = numbers.begin() + 1;
        for (const Symbolic& part : move.parts) {
            const std::int64_t copies = std::max<std::int64_t>((next++)->clamped(), 0);
            const Value real = filled_in(part, next);
            parts.insert(parts.end(), copies, real);
        }
        return parts;
    }

    Variables position_names_, parameters_;
    std::vector<Rule> rules_;
    /// For each rule: the guard, and then for each part its copies and its integers.
    std::vector<TotalFunction> functions_;
};

Witness at_an_end(Witness witness, bool last) {
    for (const Loop& loop : witness.open_loops()) {
        witness.chosen.push_back(substitute(last ? loop.high : loop.low, witness.binding()));
    }
    return witness;
}

/// Its guard also demands that the numbers are small enough to be computed exactly.
GuardedMove move_of(const Witness& witness) {
    const Substitution binding = witness.binding();
    GuardedMove move;
    Terms guards{witness.condition()};
    Terms computed = guards;
    for (const Symbolic& part : witness.step->move.parts) {
        move.parts.push_back(part.substituted(binding));
        for (const Term& term : move.parts.back().integers()) computed.push_back(term);
    }
    for (const Term& count : witness.step->move.copies) {
        move.copies.push_back(substitute(count, binding));
        computed.push_back(move.copies.back());
        guards.push_back(move.copies.back() <= max_copies);
    }
    for (const Term& term : subterms(computed)) {
        if (term.is(Op::power) || term.is(Op::shift_left)) {
            guards.push_back(term.arg(1) <= max_exponent);
        }
    }
    move.scope.guard = and_(guards);
    return move;
}

}  // namespace

std::shared_ptr<const Strategy> strategy_of(const Samples& samples, const Values& values,
                                            const ByNode<Witnesses>& witnesses) {
    const Setting& setting = values.setting;
    if (setting.game.scoring || setting.question.rules().extra_turns) return nullptr;
    std::vector<WitnessStrategy::Rule> rules;
    for (const auto& [node, found] : witnesses) {
        Witnesses all = found;
        // A loser has no witness, but any move will do.
        for (const Step* step : samples.steps(node.form, node.player)) {
            if (step->move.scope.loops.empty()) continue;
            const Witness open{step, values.achieves(node, *step)};
            all.push_back(at_an_end(open, false));
            all.push_back(at_an_end(open, true));
        }
        const auto mover = values.sided ? std::optional(node.player) : std::nullopt;
        for (const Witness& witness : all) {
            rules.push_back({setting.state(node.form).form, mover, move_of(witness)});
        }
    }
    return std::make_shared<WitnessStrategy>(setting.game.names, setting.parameters,
                                             std::move(rules));
}

std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved) {
    std::vector<WitnessStrategy::Rule> rules;
    for (const Value& rule : saved.at(3).items()) {
        std::optional<Player> mover;
        if (!rule.at(1).is_none()) mover = static_cast<Player>(rule.at(1).integer());
        rules.push_back({reader.symbolic(rule.at(0)), mover, reader.move(rule.at(2))});
    }
    return std::make_shared<WitnessStrategy>(saved.at(1).texts(), saved.at(2).texts(),
                                             std::move(rules));
}

}  // namespace grundy::app::smt
