#include "law/theorems/steps.hpp"

#include <fmt/core.h>

#include <set>

#include "law/theorems/enclosure.hpp"
#include "law/theorems/galloping.hpp"
#include "law/theorems/heap.hpp"
#include "rules/rewritten_rules.hpp"
#include "term/sequences.hpp"

namespace grundy::app::theorems {
namespace {

constexpr int max_stretches = 3000;
constexpr std::size_t max_steps = 400;

using Roots = OrderedMap<std::string, RoundedRoot>;

/// Heaps from `starts[i]` up to the next start have `values[i]`.
struct Steps {
    std::vector<Integer> starts;
    std::vector<std::int64_t> values;

    /// Requires a heap that is known.
    [[nodiscard]] std::ptrdiff_t place_of(const Integer& heap) const {
        return std::ranges::upper_bound(starts, heap) - starts.begin() - 1;
    }
    /// The values of the heaps low..high, which must be known unless there are none.
    [[nodiscard]] std::set<std::int64_t> among(const Integer& low, const Integer& high) const {
        if (low > high) return {};
        return {values.begin() + place_of(low), values.begin() + place_of(high) + 1};
    }
};

bool is_surely_met(const Obligation& obligation, Intervals ranges) {
    if (enclose(obligation.scope.guard, ranges).high == 0) return true;
    for (const Loop& loop : obligation.scope.loops) {
        const Interval own{enclose(loop.low, ranges).low, enclose(loop.high, ranges).high};
        ranges[loop.name] = own;
        if (own.low > own.high || enclose(loop.guard, ranges).high == 0) return true;
    }
    return enclose(obligation.holds, ranges).low == 1;
}

class StepSweep {
public:
    StepSweep(const Heap& heap, const Roots& roots, Integer base)
        : heap_(heap), roots_(roots), base_(std::move(base)) {}

    std::optional<Steps> up_to(const Integer& high) {
        Integer first = base_;
        for (int stretch = 0; stretch < max_stretches; ++stretch) {
            const std::optional<std::int64_t> value = value_of(first, first);
            if (!value || steps_.starts.size() > max_steps) break;
            const Integer last = last_true(
                [&](const Integer& end) { return value_of(first, end) == value; }, first, high);
            if (steps_.values.empty() || steps_.values.back() != *value) {
                steps_.starts.push_back(first);
                steps_.values.push_back(*value);
            }
            first = last + 1;
            if (first > high) return steps_;
        }
        return std::nullopt;
    }

private:
    /// The value of all of first..last, if their options surely lie in base..first - 1.
    [[nodiscard]] std::optional<std::int64_t> value_of(const Integer& first,
                                                       const Integer& last) const {
        Intervals ranges;
        for (const auto& [name, root] : roots_) {
            ranges[name] = {root(first.clamped()), root(last.clamped())};
        }
        ranges[heap_.name] = {first, last};
        std::set<std::int64_t> sure;
        std::set<std::int64_t> possible;
        try {
            for (const Obligation& each : heap_.obligations) {
                if (!is_surely_met(each, ranges)) return std::nullopt;
            }
            for (const auto& [guard, low, high] : heap_.options) {
                const auto [always, sometimes] = enclose(guard, ranges);
                if (sometimes == 0) continue;
                const Interval lows = enclose(low, ranges);
                const Interval highs = enclose(high, ranges);
                if (lows.low <= highs.high && !(base_ <= lows.low && highs.high < first)) {
                    return std::nullopt;
                }
                const std::set<std::int64_t> reached = steps_.among(lows.low, highs.high);
                possible.insert(reached.begin(), reached.end());
                if (always == 0) continue;
                const bool is_one = low == high && reached.size() == 1;
                sure.merge(is_one ? std::set(reached) : steps_.among(lows.high, highs.low));
            }
        } catch (const Undefined&) {
            return std::nullopt;
        }
        std::int64_t mex = 0;
        while (sure.contains(mex)) ++mex;
        return possible.contains(mex) ? std::nullopt : std::optional(mex);
    }

    const Heap& heap_;
    const Roots& roots_;
    Integer base_;
    Steps steps_;
};

/// Finds the first option of a value among the steps.
class StepStrategy final : public Strategy {
public:
    StepStrategy(Heap heap, Roots roots, Steps steps)
        : heap_(std::move(heap)), roots_(std::move(roots)), steps_(std::move(steps)) {}

    std::optional<std::vector<Value>> move_to(const Value& position, Player /*mover*/,
                                              const Integer& value,
                                              const Value& /*parameters*/) const override {
        const Integer size = Integer::of(position.at(heap_.place));
        Bindings point{{heap_.name, size}};
        for (const auto& [name, root] : roots_) point[name] = root(size.clamped());
        for (const auto& [guard, low, high] : heap_.options) {
            if (!holds(guard, point)) continue;
            const Integer first = evaluate(low, point);
            const Integer last = evaluate(high, point);
            for (std::size_t i = 0; i < steps_.starts.size(); ++i) {
                const Integer left = std::max(first, steps_.starts[i]);
                if (left <= last && value == steps_.values[steps_.place_of(left)]) {
                    return heap_.leaving(position, left);
                }
            }
        }
        return std::nullopt;
    }

    Value saved(TermWriter& writer) const override {
        Value roots = Value::list();
        for (const auto& [name, root] : roots_) {
            roots.push_back(Value::tuple({name, static_cast<int>(root.rounding),
                                          root.exponent ? Value(*root.exponent) : Value()}));
        }
        Value steps = Value::list();
        for (std::size_t i = 0; i < steps_.starts.size(); ++i) {
            steps.push_back(Value::tuple({steps_.starts[i].value(), steps_.values[i]}));
        }
        return Value::tuple({"steps", heap_.saved(writer), std::move(roots), std::move(steps)});
    }

private:
    Heap heap_;
    Roots roots_;
    Steps steps_;
};

Claim step_claim(const std::string& n, const Steps& steps, const Integer& low) {
    Terms shown;
    for (auto i = static_cast<std::size_t>(steps.place_of(low)); i < steps.starts.size(); ++i) {
        shown.push_back(tuple_term({steps.starts[i], steps.values[i]}));
    }
    const Term table = var(unused_name("steps", {n}));
    const Term first = var(unused_name("first", {n}));
    const Term value = var(unused_name("value", {n}));
    const Term reached = each(value, {{tuple_term({first, value}), table, first <= var(n)}});
    return Claim::of(ClaimKind::grundy, {n},
                     {comment("(from, value)"), assign(table, tuple_term(std::move(shown))),
                      return_(item_at(reached, -1))});
}

}  // namespace

Law step_function_law(const LawQuestion& question) {
    const Span& span = question.spans.at(0);
    if (question.spans.size() > 1 || !span.is_integer() ||
        question.rules().is_parameter(span.name)) {
        throw Unsupported("more than the heap varies");
    }
    const auto [low, high] = span.ends(question.fixed);
    if (!low || !high || *low < 0 || *low > *high) throw Unsupported("the heap is not bounded");
    NumberGame numbers(question);
    const auto [rules, roots] = without_roots(*numbers.game, span.name);
    std::vector<std::string> root_names;
    for (const auto& entry : roots) root_names.push_back(entry.first);
    if (!roots.empty()) {
        if (*high > RoundedRoot::largest) {
            throw Unsupported("floating-point roots are not trusted so far");
        }
        numbers.game = Game::open(question.worker(), rules, question.fixed, numbers.game->misere());
    }
    const Heap heap = one_heap(*numbers.game, root_names, numbers.domain);
    for (const Integer& base : std::set<Integer>{0, std::min<Integer>(*low, 1), *low}) {
        question.check_deadline();
        const std::optional<Steps> steps = StepSweep(heap, roots, base).up_to(*high);
        if (!steps) continue;
        Law law{step_claim(heap.name, *steps, *low), true,
                fmt::format("The options of {0} are intervals below it. Interval arithmetic gives "
                            "their mex for a whole stretch of heaps at once, and the stretches "
                            "cover {0} up to {1}. The proof rests on the moves as read from the "
                            "rules file",
                            heap.name, high->text())};
        if (!roots.empty()) {
            law.account += ", and on floating-point roots never falling as their argument grows";
        }
        law.account += '.';
        law.strategy = std::make_shared<StepStrategy>(heap, roots, *steps);
        return law;
    }
    throw Unsupported("the values are no short step function");
}

std::shared_ptr<const Strategy> restore_steps(const TermReader& reader, const Value& saved) {
    Roots roots;
    for (const Value& row : saved.at(2).items()) {
        RoundedRoot& root = roots[row.at(0).text()];
        root.rounding = static_cast<RoundedRoot::Rounding>(row.at(1).integer());
        if (!row.at(2).is_none()) root.exponent = row.at(2).real();
    }
    Steps steps;
    for (const Value& row : saved.at(3).items()) {
        steps.starts.push_back(Integer::of(row.at(0)));
        steps.values.push_back(row.at(1).integer());
    }
    return std::make_shared<StepStrategy>(Heap::restored(reader, saved.at(1)), std::move(roots),
                                          std::move(steps));
}

}  // namespace grundy::app::theorems
