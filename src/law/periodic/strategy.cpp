#include "law/periodic/strategy.hpp"

#include <algorithm>

#include "law/automata/strategy.hpp"
#include "law/periodic/periodic.hpp"

namespace grundy::app::periodic {
namespace {

using automata::loss;
using automata::win;

/// Whether `test` accepts `known` with some values of the loops, each its value in `near` plus one
/// of the shifts. It is given only points that the loops reach.
bool any_shifted(std::span<const Loop> loops, const Bindings& near,
                 const std::vector<Integer>& shifts, Bindings known,
                 const std::function<bool(const Bindings&)>& test) {
    if (loops.empty()) return test(known);
    const Loop& loop = loops.front();
    const Integer low = evaluate(loop.low, known);
    const Integer high = evaluate(loop.high, known);
    return std::ranges::any_of(shifts, [&](const Integer& shift) {
        const Integer number = near.at(loop.name) + shift;
        known[loop.name] = number;
        return low <= number && number <= high && holds(loop.guard, known) &&
               any_shifted(loops.subspan(1), near, shifts, known, test);
    });
}

class PeriodicStrategy : public Strategy {
public:
    PeriodicStrategy(const automata::Search& search, Reaches reaches, const Patterns& patterns)
        : names_(search.context.game.names),
          grundy_(search.grundy),
          two_sided_(search.context.two_sided),
          reaches_(std::move(reaches)) {
        for (const automata::Node& node : search.context.nodes) {
            phases_.push_back({node.form, node.player, node.moves, patterns.at(node.index)});
        }
    }

    PeriodicStrategy(const TermReader& reader, const Value& saved)
        : names_(saved.at(1).texts()),
          grundy_(saved.at(2).boolean()),
          two_sided_(saved.at(3).boolean()) {
        for (const auto& [name, each] : saved.at(4).entries()) {
            reaches_.emplace(name, Reach{each.at(0).integer(), each.at(1).integer(),
                                         each.at(2).integer(), each.at(3).integer()});
        }
        for (const Value& each : saved.at(5).items()) {
            phases_.push_back({reader.symbolic(each.at(0)),
                               static_cast<Player>(each.at(1).integer()), reader.moves(each.at(2)),
                               Pattern::restored(each.at(3))});
        }
    }

    [[nodiscard]] Value saved(TermWriter& writer) const override {
        Value reaches = Value::dict();
        for (const auto& [name, each] : reaches_) {
            reaches.set(name, Value::tuple({each.step, each.threshold, each.reach, each.parts}));
        }
        Value phases = Value::list();
        for (const Phase& each : phases_) {
            phases.push_back(Value::tuple({writer.write(each.form), static_cast<int>(each.player),
                                           writer.write(each.moves), each.pattern.saved()}));
        }
        return Value::tuple(
            {"periodic", names_, grundy_, two_sided_, std::move(reaches), std::move(phases)});
    }

    [[nodiscard]] std::optional<std::vector<Value>> move_to(
        const Value& position, Player mover, const Integer& value,
        const Value& /*parameters*/) const override {
        const Phase* const phase = phase_of(automata::form_of_value(position, names_), mover);
        if (phase == nullptr) return std::nullopt;
        const Bindings known = values_of(position, names_);
        Bindings small;
        OrderedMap<std::string, Axis> axes;
        for (const auto& [name, number] : known) {
            const Axis axis = phase->pattern.axes.at(small.size());
            if (number < axis.low || (axis.period == 0 && number >= axis.start))
                return std::nullopt;
            const std::int64_t settled =
                axis.period == 0 ? 0 : reaches_.at(name).settled_from(axis.start, axis.period);
            small.emplace(name, Axis{0, settled, axis.period}.fold(number));
            axes.emplace(name, axis);
        }
        std::optional<Choice> best = best_choice(*phase, small, value);
        if (!best) return std::nullopt;
        if (best->move.parts.size() > 1 && best->move.copies.empty() && small != known) {
            return far_split(*phase, small, known, value);
        }
        std::vector<Bindings> parts;
        for (const Symbolic& part : best->move.parts) {
            parts.push_back(values_of(part.at(best->point), names_));
        }
        for (const auto& entry : known) {
            const std::string& name = entry.first;
            const Integer gap = entry.second - small.at(name);
            if (gap == 0) continue;
            const auto repeats = [&](const Bindings& part) {
                return part.at(name) >= axes.at(name).start;
            };
            const auto grown = std::ranges::find_if(parts, repeats);
            if (grown == parts.end()) return std::nullopt;
            grown->at(name) += gap;
        }
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Symbolic& part = best->move.parts[i];
            part = Symbolic::of(form_of(part, names_).at(parts[i]));
        }
        return best->move.parts_at({}, automata::max_listed_parts);
    }

private:
    /// A node, with its values.
    struct Phase {
        Symbolic form;
        Player player;
        std::vector<GuardedMove> moves;
        Pattern pattern;
    };
    struct Choice {
        GuardedMove move;
        Bindings point;
    };

    [[nodiscard]] const Phase* phase_of(const std::optional<Symbolic>& form, Player mover) const {
        for (const Phase& each : phases_) {
            if (each.form == form && (!two_sided_ || each.player == mover)) return &each;
        }
        return nullptr;
    }

    [[nodiscard]] std::optional<Choice> best_choice(const Phase& phase, const Bindings& position,
                                                    const Integer& value) const {
        std::optional<Choice> best;
        std::int64_t best_worth = loss;
        for (const GuardedMove& move : phase.moves) {
            Integer count;
            for (const Term& copies : move.copies) count += copies.value();
            if (count > automata::max_listed_parts) continue;
            const std::vector<const Phase*> targets = targets_of(phase, move);
            move.scope.for_each_point(position, [&](const Bindings& point) {
                if (const auto own = worth(move, targets, point, value); own > best_worth) {
                    best = {move, point};
                    best_worth = own;
                }
                return best_worth < win;
            });
            if (best_worth == win) break;
        }
        return best;
    }

    /// The proof shows that a good split of `small` has its like at `known`, but only in some order
    /// of the parts. This finds a real one, by moving the loop variables along with the position.
    [[nodiscard]] std::optional<std::vector<Value>> far_split(const Phase& phase,
                                                              const Bindings& small,
                                                              const Bindings& known,
                                                              const Integer& value) const {
        std::vector<Integer> shifts{0};
        for (const auto& [name, number] : known) {
            const Integer gap = number - small.at(name);
            for (const int share : {1, -1, 2, -2, 3, -3}) {
                if (gap != 0 && gap % share == 0) shifts.push_back(gap / share);
            }
        }
        std::optional<std::vector<Value>> found;
        for (const GuardedMove& move : phase.moves) {
            if (!move.copies.empty()) continue;
            const std::vector<const Phase*> targets = targets_of(phase, move);
            const auto is_good = [&](const Bindings& point) {
                if (worth(move, targets, point, value) != win) return false;
                found = move.parts_at(point, automata::max_listed_parts);
                return true;
            };
            move.scope.for_each_point(small, [&](const Bindings& point) {
                return worth(move, targets, point, value) != win ||
                       !holds(move.scope.guard, known) ||
                       !any_shifted(move.scope.loops, point, shifts, known, is_good);
            });
            if (found) break;
        }
        return found;
    }

    [[nodiscard]] std::vector<const Phase*> targets_of(const Phase& phase,
                                                       const GuardedMove& move) const {
        const Player next = move.again ? phase.player : opponent(phase.player);
        std::vector<const Phase*> targets;
        targets.reserve(move.parts.size());
        for (const Symbolic& part : move.parts) {
            targets.push_back(phase_of(form_of(part, names_), next));
        }
        return targets;
    }

    /// The mover's outcome; under Grundy values, `win` for a move to `value`.
    [[nodiscard]] std::int64_t worth(const GuardedMove& move,
                                     const std::vector<const Phase*>& targets,
                                     const Bindings& point, Integer value) const {
        for (std::size_t i = 0; i < move.parts.size(); ++i) {
            Point numbers;
            for (const Term& term : move.parts[i].integers()) {
                const Axis& axis = targets[i]->pattern.axes.at(numbers.size());
                numbers.push_back(axis.fold(evaluate(term, point)).clamped());
            }
            const std::int64_t own = targets[i]->pattern.value(numbers);
            if (!grundy_) return move.again ? own : win - own;
            if (move.copies.empty() || move.copies[i].value() % 2 != 0) value = value ^ own;
        }
        return value == 0 ? win : loss;
    }

    std::vector<std::string> names_;
    bool grundy_;
    bool two_sided_;
    Reaches reaches_;
    std::vector<Phase> phases_;
};

}  // namespace

std::shared_ptr<const Strategy> strategy_of(const automata::Search& search, const Reaches& reaches,
                                            const Patterns& patterns) {
    return std::make_shared<PeriodicStrategy>(search, reaches, patterns);
}

std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved) {
    return std::make_shared<PeriodicStrategy>(reader, saved);
}

}  // namespace grundy::app::periodic
