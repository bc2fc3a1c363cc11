#include "law/theorems/enclosure.hpp"

#include <algorithm>

namespace grundy::app::theorems {
namespace {

constexpr std::int64_t largest_exponent = 64;

Interval hull(const Interval& a, const Interval& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval of_connective(const Term& term, const Intervals& ranges) {
    const Integer decisive = term.is(Op::or_) ? 1 : 0;
    Interval found{1 - decisive, 1 - decisive};
    for (const Term& argument : term.args()) {
        Interval own = enclose(argument, ranges);
        if (own.low == decisive && own.high == decisive) return own;
        if (own.low != own.high) found = {0, 1};
    }
    return found;
}

/// Whether it is monotone in each operand while the other is held, so that a corner is extreme.
bool is_monotone(Op op, const Interval& first) {
    switch (op) {
        case Op::bit_length: return first.low >= 0;
        case Op::bit_xor:
        case Op::bit_and:
        case Op::bit_or:
        case Op::gcd:
        case Op::bit_count: return false;
        default: return true;
    }
}

Interval of_arithmetic(Op op, const Interval& first, const Interval& last) {
    const auto& [low, high] = first;
    const auto& [least, most] = last;
    const bool has_exponent = op == Op::power || op == Op::shift_left || op == Op::shift_right;
    const bool divides = op == Op::divide || op == Op::modulo;
    if ((has_exponent && !(0 <= least && least <= most && most <= largest_exponent)) ||
        (divides && least <= 0 && 0 <= most) || (op == Op::isqrt && low < 0)) {
        throw Undefined("it may be undefined");
    }
    if (low == high && least == most) {
        const Integer value = calculate(op, low, least);
        return {value, value};
    }
    if (op == Op::equal || op == Op::not_equal) {
        const Integer apart = op == Op::not_equal ? 1 : 0;
        return high < least || most < low ? Interval{apart, apart} : Interval{0, 1};
    }
    if (op == Op::power && low < 0) {
        const Integer size = calculate(op, std::max(-low, high), most);
        return {-size, size};
    }
    if (op == Op::abs) return {std::max<Integer>({low, -high, 0}), std::max(high, -low)};
    if (op == Op::modulo) {
        if (least == most && low / most == high / most) return {low % most, high % most};
        return least > 0 ? Interval{0, most - 1} : Interval{least + 1, 0};
    }
    if (!is_monotone(op, first)) {
        throw Unsupported("no bounds are known for " + std::string(name_of(op)));
    }
    const auto [smallest, largest] =
        std::minmax({calculate(op, low, least), calculate(op, low, most),
                     calculate(op, high, least), calculate(op, high, most)});
    return {smallest, largest};
}

}  // namespace

Interval enclose(const Term& term, const Intervals& ranges) {
    if (term.is(Op::variable)) return ranges.at(term.name());
    if (term.is_constant()) return {term.value(), term.value()};
    if (term.is(Op::and_) || term.is(Op::or_)) return of_connective(term, ranges);
    const Interval first = enclose(term.arg(0), ranges);
    if (term.is(Op::not_)) return {1 - first.high, 1 - first.low};
    if (!term.is(Op::if_)) {
        const bool is_unary = term.args().size() == 1;
        return of_arithmetic(term.op(), first, is_unary ? first : enclose(term.arg(1), ranges));
    }
    if (first.low == first.high) return enclose(term.arg(first.low == 1 ? 1 : 2), ranges);
    return hull(enclose(term.arg(1), ranges), enclose(term.arg(2), ranges));
}

}  // namespace grundy::app::theorems
