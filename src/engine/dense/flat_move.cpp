#include "engine/dense/flat_move.hpp"

#include <algorithm>

namespace grundy::app::dense {
namespace {

constexpr Int max_slope = 1 << 20;
/// The loop keeps one bit for each.
constexpr std::size_t max_offset_conditions = 31;

std::optional<Slopes> slopes_of(const Terms& terms, const Direction& direction) {
    Slopes found;
    for (const Term& term : terms) {
        const std::optional<Int> own = slope(term, direction);
        if (!own) return std::nullopt;
        found.push_back(*own);
    }
    return found;
}

bool is_level(const Slopes& slopes) { return std::ranges::count(slopes, 0) == std::ssize(slopes); }

bool may_raise(const Term& term) {
    constexpr std::array partial{Op::divide,     Op::modulo,      Op::power,
                                 Op::shift_left, Op::shift_right, Op::isqrt};
    if (std::ranges::count(partial, term.op()) > 0) {
        const Term& last = term.args().back();
        if (!last.is(Op::integer) || last.value() <= 0) return true;
    }
    return std::ranges::any_of(term.args(), may_raise);
}

bool is_inequality(const Term& condition) {
    return is_comparison(condition.op()) && !condition.is(Op::equal) &&
           !condition.is(Op::not_equal);
}

/// Terms that are all at most 0 exactly if `condition` holds, or none.
Terms at_most_zero(const Term& condition) {
    if (!is_comparison(condition.op())) return {};
    const Term& a = condition.arg(0);
    const Term& b = condition.arg(1);
    switch (condition.op()) {
        case Op::less: return {a - b + 1};
        case Op::less_equal: return {a - b};
        case Op::greater: return {b - a + 1};
        case Op::greater_equal: return {b - a};
        case Op::equal: return {a - b, b - a};
        default: return {};
    }
}

void tighten(Loop& loop) {
    Terms kept;
    for (const Term& condition : conjuncts(loop.guard)) {
        const Terms terms = at_most_zero(condition);
        const std::optional<Slopes> rates = slopes_of(terms, {{loop.name, 1}});
        // A bound is computed even where an earlier condition would have kept it from raising.
        if (!rates || is_level(*rates) || (!kept.empty() && may_raise(condition))) {
            kept.push_back(condition);
            continue;
        }
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const Term rest = substitute(terms[i], {{loop.name, 0}});
            if (const Int rate = (*rates)[i]; rate > 0) {
                loop.high = minimum(loop.high, -rest / rate);
            } else {
                loop.low = maximum(loop.low, -(-rest / -rate));
            }
        }
    }
    loop.guard = and_(kept);
}

}  // namespace

Terms FlatMove::terms() const {
    Terms all{scope.guard};
    for (const Loop& loop : scope.loops) all.insert(all.end(), {loop.low, loop.high, loop.guard});
    for (const Terms& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

std::optional<Int> slope(const Term& term, const Direction& direction) {
    if (term.is(Op::variable)) {
        const auto found = direction.find(term.name());
        return found == direction.end() ? 0 : found->second;
    }
    const std::optional<Slopes> slopes = slopes_of(term.args(), direction);
    if (!slopes) return std::nullopt;
    if (is_level(*slopes)) return 0;
    const Integer first(slopes->front());
    const Integer last(slopes->back());
    Integer total;
    if (term.is(Op::multiply) && term.arg(0).is(Op::integer)) {
        total = term.arg(0).value() * last;
    } else if (term.is(Op::multiply) && term.arg(1).is(Op::integer)) {
        total = term.arg(1).value() * first;
    } else if (term.is(Op::add) || term.is(Op::subtract)) {
        total = term.is(Op::add) ? first + last : first - last;
    } else if (term.is(Op::negate)) {
        total = -first;
    } else {
        return std::nullopt;
    }
    if (abs(total) > max_slope) return std::nullopt;
    return total.clamped();
}

FlatMove tightened(FlatMove move) {
    for (Loop& loop : move.scope.loops) tighten(loop);
    return move;
}

std::optional<std::vector<Slopes>> steps_of(const FlatMove& move) {
    const std::vector<Loop>& loops = move.scope.loops;
    if (loops.empty() || !loops.back().guard.is_true() || move.again || move.parts.empty()) {
        return std::nullopt;
    }
    std::vector<Slopes> steps;
    for (const Terms& part : move.parts) {
        std::optional<Slopes> step = slopes_of(part, {{loops.back().name, 1}});
        if (!step) return std::nullopt;
        steps.push_back(std::move(*step));
    }
    return steps;
}

bool is_line(const FlatMove& move) {
    if (move.scope.loops.size() != 1 || move.parts.size() != 1) return false;
    const auto steps = steps_of(move);
    return steps && !is_level(steps->front());
}

bool keeps_offsets(const FlatMove& move, const Direction& direction) {
    if (move.scope.loops.size() != 1 || move.parts.size() != 1 || move.again) return false;
    Slopes alike;
    for (const auto& [name, step] : direction) alike.push_back(step);
    if (slopes_of(move.parts[0], direction) != alike) return false;
    const Terms conditions = conjuncts(and_(move.scope.guard, move.scope.loops[0].guard));
    if (conditions.size() > max_offset_conditions) return false;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const Term& condition = conditions[i];
        const bool goes_one_way =
            slope(condition, direction) == 0 ||
            (is_inequality(condition) && slopes_of(condition.args(), direction));
        if (!goes_one_way || (i > 0 && may_raise(condition))) return false;
    }
    return true;
}

}  // namespace grundy::app::dense
