#include "law/guess/algebra.hpp"

#include <algorithm>

#include "term/rewriting.hpp"

namespace grundy::app::guess {
namespace {

/// The summands in their order, each with its factor. Sequences are joined by `+` too, so only
/// what a subtraction or a constant shows to be a number is collected.
struct Sum {
    std::vector<std::pair<Integer, Term>> summands;
    Integer constant;
    bool is_number = false;
};

bool is_sum(const Term& term) { return term.is(Op::add) || term.is(Op::subtract); }

void add_summands(const Term& term, const Integer& factor, Sum& sum) {
    if (is_sum(term)) {
        add_summands(term.arg(0), factor, sum);
        add_summands(term.arg(1), term.is(Op::add) ? factor : -factor, sum);
        sum.is_number = sum.is_number || term.is(Op::subtract);
    } else if (term.is(Op::negate)) {
        add_summands(term.arg(0), -factor, sum);
        sum.is_number = true;
    } else if (term.is(Op::integer)) {
        sum.constant += factor * term.value();
        sum.is_number = true;
    } else {
        sum.summands.emplace_back(factor, term);
    }
}

/// With like summands together. Beside a constant, `2 * (k + 1)` becomes `2 * k` and `2`.
Sum collected(const Sum& sum) {
    if (!sum.is_number) return sum;
    Sum expanded{{}, sum.constant, true};
    for (const auto& [factor, term] : sum.summands) {
        const bool is_multiple = term.is(Op::multiply) && term.arg(0).is(Op::integer);
        const Term& inner = is_multiple ? term.arg(1) : term;
        const bool merges = is_sum(inner) && inner.arg(1).is(Op::integer) && sum.constant != 0;
        if (is_multiple && (merges || !is_sum(inner))) {
            add_summands(inner, factor * term.arg(0).value(), expanded);
        } else {
            expanded.summands.emplace_back(factor, term);
        }
    }
    OrderedMap<Term, Integer> factors;
    for (const auto& [factor, term] : expanded.summands) factors[term] += factor;
    expanded.summands.clear();
    for (const auto& [term, factor] : factors) {
        if (factor != 0) expanded.summands.emplace_back(factor, term);
    }
    return expanded;
}

/// What is added comes first, and a constant last unless nothing else is added.
Term sum_term(Sum sum) {
    auto& summands = sum.summands;
    std::stable_partition(summands.begin(), summands.end(),
                          [](const auto& s) { return s.first > 0; });
    if (sum.constant != 0 || summands.empty()) {
        summands.emplace_back(sum.constant < 0 ? -1 : 1, abs(sum.constant));
    }
    const auto added = std::ranges::find_if(summands, [](const auto& s) { return s.first > 0; });
    if (added != summands.end()) std::rotate(summands.begin(), added, added + 1);
    std::optional<Term> total;
    for (const auto& [factor, term] : summands) {
        const Term multiple = Term(abs(factor)) * term;
        if (!total) {
            total = factor > 0 ? multiple : -multiple;
        } else {
            total = factor > 0 ? *total + multiple : *total - multiple;
        }
    }
    return total.value_or(0);
}

Op mirrored(Op relation) {
    switch (relation) {
        case Op::less: return Op::greater;
        case Op::greater: return Op::less;
        case Op::less_equal: return Op::greater_equal;
        case Op::greater_equal: return Op::less_equal;
        default: return relation;
    }
}

std::int64_t largest_summand(const Sum& sum) {
    std::int64_t size = 0;
    for (const auto& summand : sum.summands) size = std::max(size, summand.second.size());
    return size;
}

/// Nothing subtracted but a constant, and the more involved side first.
Term balanced(const Term& left, Op relation, const Term& right) {
    Sum difference;
    add_summands(left, 1, difference);
    add_summands(right, -1, difference);
    difference = collected(difference);
    Sum first;
    Sum second{{}, -difference.constant};
    for (const auto& [factor, term] : difference.summands) {
        (factor > 0 ? first : second).summands.emplace_back(abs(factor), term);
    }
    if (largest_summand(second) > largest_summand(first)) {
        std::swap(first.summands, second.summands);
        second.constant = -second.constant;
        relation = mirrored(relation);
    }
    // Over integers, `a <= b - 1` is `a < b`, and `a < b + 1` is `a <= b`.
    const bool cuts_above = relation == Op::less_equal || relation == Op::greater;
    const bool cuts_below = relation == Op::less || relation == Op::greater_equal;
    if ((cuts_above && second.constant == -1) || (cuts_below && second.constant == 1)) {
        relation = mirrored(opposite(relation));
        second.constant = 0;
    }
    return make_term(relation, {sum_term(first), sum_term(second)});
}

bool is_out_of_order(const Term& a, const Term& b) {
    if (a.is_constant()) return !b.is_constant();
    return a.is(Op::variable) && b.is(Op::variable) && b.name() < a.name();
}

Term simplified_comparison(const Term& term) {
    const Term& left = term.arg(0);
    // `n % p // q` is 0 just when the remainder is below `q`.
    if (left.is(Op::divide) && left.arg(0).is(Op::modulo) && term.arg(1) == Term(0)) {
        if (term.is(Op::equal)) return balanced(left.arg(0), Op::less, left.arg(1));
        if (term.is(Op::not_equal)) return balanced(left.arg(0), Op::greater_equal, left.arg(1));
    }
    const Term& right = term.arg(1);
    if (is_sum(left) || is_sum(right)) return balanced(left, term.op(), right);
    const bool swaps = left.is(Op::variable) && is_arithmetic(right.op());
    return swaps ? make_term(mirrored(term.op()), {right, left}) : term;
}

Term simplified_node(const Term& term) {
    if (is_comparison(term.op())) return simplified_comparison(term);
    if (is_sum(term)) {
        Sum sum;
        add_summands(term, 1, sum);
        return sum_term(collected(sum));
    }
    if (term.is(Op::abs) && term.arg(0).is(Op::subtract)) {
        const Term& inner = term.arg(0);
        const bool swaps =
            !inner.arg(0).is_constant() && is_out_of_order(inner.arg(0), inner.arg(1));
        return swaps ? abs(inner.arg(1) - inner.arg(0)) : term;
    }
    const bool is_extreme = term.is(Op::min) || term.is(Op::max) || term.is(Op::gcd);
    if (is_extreme && is_out_of_order(term.arg(0), term.arg(1))) {
        return make_term(term.op(), {term.arg(1), term.arg(0)});
    }
    return term;
}

}  // namespace

Term simplified(const Term& term) { return rewritten(term, simplified_node); }

}  // namespace grundy::app::guess
