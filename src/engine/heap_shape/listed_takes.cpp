#include "engine/heap_shape/listed_takes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/heap_shape/linear_moves.hpp"
#include "term/printing.hpp"

namespace grundy::app::recognition {
namespace {

constexpr std::int64_t max_listed_steps = 20'000'000;

/// Adds terms h without the heap such that, for heaps n >= 0, term >= least iff each n >= h.
void add_thresholds(const std::string& heap, const Term& term, const Term& least, Terms& found) {
    if (term == var(heap)) return found.push_back(least);
    const Term& first = term.arg(0);
    const Term& last = term.args().back();
    const bool in_first = mentions(first, heap);
    const bool in_last = mentions(last, heap);
    if (term.is(Op::min) && in_first && in_last) {
        for (const Term& each : term.args()) add_thresholds(heap, each, least, found);
    } else if (term.is(Op::add) && in_first != in_last) {
        add_thresholds(heap, in_first ? first : last, least - (in_first ? last : first), found);
    } else if (term.is(Op::subtract) && !in_last) {
        add_thresholds(heap, first, least + last, found);
    } else if (term.is(Op::divide) && last.is(Op::integer) && last.value() > 0) {
        add_thresholds(heap, first, least * last, found);
    } else if (term.is(Op::isqrt) && first == var(heap)) {
        found.push_back(if_(least > 0, least * least, 0));
    } else if (term.is(Op::bit_length) && first == var(heap)) {
        found.push_back(if_(least > 0, power(2, least - 1), 0));
    } else {
        throw Unsupported("a bound does not plainly grow with the heap");
    }
}

void add_at_most(const Term& small, const Term& large, Terms& found) {
    if (!large.is(Op::min)) return found.push_back({Op::less_equal, {small, large}});
    add_at_most(small, large.arg(1), found);
    add_at_most(small, large.arg(0), found);
}

/// The conjuncts, with each inequality as `<=`, and `x <= min(a, b)` as two.
Terms comparisons_in(const Term& condition) {
    Terms found;
    for (const Term& part : conjuncts(condition)) {
        switch (part.op()) {
            case Op::less: add_at_most(part.arg(0) + 1, part.arg(1), found); break;
            case Op::less_equal: add_at_most(part.arg(0), part.arg(1), found); break;
            case Op::greater: add_at_most(part.arg(1) + 1, part.arg(0), found); break;
            case Op::greater_equal: add_at_most(part.arg(1), part.arg(0), found); break;
            default: found.push_back(part);
        }
    }
    return found;
}

/// c where term = c * heap + a term without the heap.
std::int64_t heap_coefficient(const std::string& heap, const Term& term) {
    if (!mentions(term, heap)) return 0;
    if (term.is(Op::variable)) return 1;
    if (!term.is(Op::add) && !term.is(Op::subtract)) throw Unsupported("a part is not linear");
    const std::int64_t right = heap_coefficient(heap, term.arg(1));
    return heap_coefficient(heap, term.arg(0)) + (term.is(Op::add) ? right : -right);
}

}  // namespace

ListedTakes::ListedTakes(std::string heap, const Term& guard, const Loop& loop, const Term& part)
    : heap_(std::move(heap)), step_(loop.name), first_step_(loop.low.value()) {
    if (heap_coefficient(heap_, part) != 1 || !loop.low.is(Op::integer)) {
        throw Unsupported("a part is not the heap less an amount");
    }
    take_ = -substitute(part, {{heap_, 0}});
    Terms filters;
    Terms thresholds;
    for (const Term& condition : comparisons_in(and_(guard, var(step_) <= loop.high, loop.guard))) {
        const bool is_bound = condition.is(Op::less_equal);
        if (!mentions(condition, heap_)) {
            filters.push_back(condition);
        } else if (is_bound && !mentions(condition.arg(0), heap_)) {
            add_thresholds(heap_, condition.arg(1), condition.arg(0), thresholds);
        } else {
            throw Unsupported("a condition is not a least size of the heap");
        }
        if (is_bound && condition.arg(0) == var(step_) && !mentions(condition.arg(1), step_)) {
            ends_.push_back(condition.arg(1));
        }
    }
    if (ends_.empty()) throw Unsupported("a loop has no plain end");
    allowed_ = and_(filters);
    for (const Term& each : thresholds) threshold_ = Term(Op::max, {threshold_, each});
}

bool ListedTakes::is_endless() const { return std::ranges::none_of(ends_, &Term::is_constant); }

std::string ListedTakes::name() const {
    return fmt::format("{} for {} from {} if {} from {}", to_python(take_), step_,
                       first_step_.text(), to_python(allowed_), to_python(threshold_));
}

Integer ListedTakes::last_step(const Integer& largest_heap) const {
    std::vector<Integer> ends;
    for (const Term& end : ends_) {
        if (is_endless() || end.is_constant())
            ends.push_back(evaluate(end, {{heap_, largest_heap}}));
    }
    return std::ranges::min(ends);
}

ListedTakes::Takes ListedTakes::up_to(Heap largest_heap, Budget& budget) const {
    const Integer largest = Integer::of(largest_heap);
    const bool endless = is_endless();
    const IntegerFunction allowed(allowed_, {step_});
    const IntegerFunction threshold_of(threshold_, {step_});
    const IntegerFunction take_of(take_, {step_});
    Takes takes;
    try {
        const Integer steps = last_step(largest) - first_step_;
        if (steps > max_listed_steps) throw Unsupported("a loop is too long to list");
        for (std::int64_t done = 0; done <= steps.clamped(); ++done) {
            if (done % 256 == 0) budget.check();
            const std::array step{first_step_ + done};
            if (allowed(step) == 0) continue;
            const Integer threshold = threshold_of(step);
            if (endless && threshold > largest) continue;
            const Integer take = take_of(step);
            if (take < 1 || (threshold != take && threshold != take + 1)) {
                throw Unsupported("a take needs a heap of another size");
            }
            takes.leaving_one.push_back(as_take(take));
            if (threshold == take) takes.leaving_none.push_back(as_take(take));
        }
    } catch (const Undefined& error) {
        throw Unsupported(error.what());
    }
    return takes;
}

}  // namespace grundy::app::recognition
