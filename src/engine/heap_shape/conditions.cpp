// From terms to regions.
#include <algorithm>
#include <utility>

#include "engine/heap_shape/regions.hpp"

namespace grundy::app::recognition {
namespace {

constexpr std::size_t max_cases = 256;
constexpr std::int64_t max_comparison_nodes = 60;
constexpr const char* quotient_name = "#quotient";

Term with_replaced(const Term& term, const Term& old, const Term& with) {
    return rewritten(term, [&](const Term& node) { return node == old ? with : node; });
}

/// The constraint `term >= 0`, where `term` may add or subtract one quotient.
LinearForm at_least_zero(const Term& term) {
    const Terms nodes = subterms(term);
    const auto quotient = std::find_if(nodes.rbegin(), nodes.rend(), [](const Term& node) {
        return node.is(Op::divide) || node.is(Op::shift_right);
    });
    if (quotient == nodes.rend()) return linear_form(term);
    const Term& by = quotient->arg(1);
    const bool divides = quotient->is(Op::divide);
    if (!by.is(Op::integer) || (divides ? by.value() <= 0 : by.value() < 0 || by.value() >= 64)) {
        throw Unsupported("a division is not by a positive constant");
    }
    const Integer divisor = divides ? by.value() : Integer(1) << by.value().clamped();
    LinearForm rest = linear_form(with_replaced(term, *quotient, var(quotient_name)));
    const Integer sign = coefficient_of(rest, quotient_name);
    if (abs(sign) != 1) throw Unsupported("a comparison has a multiple of a quotient");
    rest.coefficients.erase(quotient_name);
    // x // d >= -rest is x >= -d * rest, and x // d <= rest is x < d * (rest + 1).
    const LinearForm slack{{}, sign == 1 ? 0 : divisor - 1};
    return plus_multiple(plus_multiple(slack, sign, linear_form(quotient->arg(0))), divisor, rest);
}

std::vector<Region> regions_of_comparison(const Term& condition) {
    if (condition.size() > max_comparison_nodes) throw Unsupported("a comparison is too long");
    if (const std::optional<Choice> choice = first_choice({condition})) {
        return regions_of(
            if_(choice->test, choice->made_in(condition, true), choice->made_in(condition, false)));
    }
    const Term& a = condition.arg(0);
    const Term& b = condition.arg(1);
    switch (condition.op()) {
        case Op::not_equal: return regions_of(or_(a<b, a> b));
        case Op::equal: return {Region{at_least_zero(a - b), at_least_zero(b - a)}};
        case Op::less: return {Region{at_least_zero(b - a - 1)}};
        case Op::less_equal: return {Region{at_least_zero(b - a)}};
        case Op::greater: return {Region{at_least_zero(a - b - 1)}};
        default: return {Region{at_least_zero(a - b)}};
    }
}

std::vector<Region> regions_of_all(const Terms& conditions) {
    std::vector<Region> product(1);
    for (const Term& condition : conditions) {
        const std::vector<Region> factor = regions_of(condition);
        if (product.size() * factor.size() > max_cases) {
            throw Unsupported("a condition has too many cases");
        }
        for (const Region& first : std::exchange(product, {})) {
            for (const Region& second : factor) product.push_back(intersection(first, second));
        }
    }
    return product;
}

}  // namespace

LinearForm linear_form(const Term& term) {
    std::optional<LinearForm> form = linear(term);
    if (!form) throw Unsupported("a term is not linear");
    return std::move(*form);
}

Term Choice::made_in(const Term& term, bool holds) const {
    return with_replaced(term, node, holds ? then : otherwise);
}

std::optional<Choice> first_choice(const Terms& terms) {
    for (const Term& node : subterms(terms)) {
        const Terms& args = node.args();
        switch (node.op()) {
            case Op::if_: return Choice{node, args[0], args[1], args[2]};
            case Op::min: return Choice{node, args[0] <= args[1], args[0], args[1]};
            case Op::max: return Choice{node, args[0] >= args[1], args[0], args[1]};
            case Op::abs: return Choice{node, args[0] >= 0, args[0], -args[0]};
            default: break;
        }
    }
    return std::nullopt;
}

std::vector<Region> regions_of(const Term& condition) {
    std::vector<Region> all;
    switch (condition.op()) {
        case Op::boolean: return std::vector<Region>(condition.is_true() ? 1 : 0);
        case Op::and_: return regions_of_all(condition.args());
        case Op::or_:
            for (const Term& each : condition.args()) {
                std::ranges::move(regions_of(each), back_inserter(all));
            }
            return all;
        case Op::not_: {
            // Only `and` and `or` stand under `not`.
            Terms opposites = condition.arg(0).args();
            for (Term& each : opposites) each = not_(each);
            return regions_of(condition.arg(0).is(Op::or_) ? and_(opposites) : or_(opposites));
        }
        default: return regions_of_comparison(condition);
    }
}

}  // namespace grundy::app::recognition
