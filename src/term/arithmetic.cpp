#include "term/arithmetic.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_bits_of_a_power = 1 << 24;

void require_defined(bool holds, const char* otherwise) {
    if (!holds) throw Undefined(otherwise);
}

Integer raised(const Integer& base, const Integer& exponent) {
    require_defined(exponent >= 0, "a negative exponent");
    if (abs(base) <= 1) return exponent == 0 ? 1 : exponent % 2 == 0 ? abs(base) : base;
    require_defined(exponent * (base.bit_length() - 1) <= max_bits_of_a_power, "a huge power");
    mpz_class result;
    mpz_pow_ui(result.get_mpz_t(), base.big().get_mpz_t(),
               static_cast<unsigned long>(exponent.clamped()));
    return Integer(result);
}

Integer calculate_large(Op op, const Integer& a, const Integer& b) {
    if (op == Op::divide || op == Op::modulo) require_defined(b != 0, "a division by zero");
    if (op == Op::shift_left || op == Op::shift_right) require_defined(b >= 0, "a negative shift");
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::modulo: return a % b;
        case Op::power: return raised(a, b);
        case Op::shift_left: return a == 0 ? a : a * raised(2, b);
        case Op::shift_right: return a >> b.clamped();
        case Op::bit_xor: return a ^ b;
        case Op::bit_and: return a & b;
        case Op::bit_or: return a | b;
        case Op::negate: return -a;
        case Op::abs: return abs(a);
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::isqrt:
            require_defined(a >= 0, "the root of a negative number");
            return Integer(mpz_class(sqrt(a.big())));
        case Op::gcd: return Integer(mpz_class(gcd(a.big(), b.big())));
        case Op::bit_length: return a.bit_length();
        case Op::bit_count:
            return static_cast<std::int64_t>(mpz_popcount(abs(a).big().get_mpz_t()));
        case Op::equal: return a == b ? 1 : 0;
        case Op::not_equal: return a != b ? 1 : 0;
        case Op::less: return a < b ? 1 : 0;
        case Op::less_equal: return a <= b ? 1 : 0;
        case Op::greater: return a > b ? 1 : 0;
        case Op::greater_equal: return a >= b ? 1 : 0;
        default: throw std::logic_error("not an operation on integers");
    }
}

}  // namespace

Integer calculate(Op op, const Integer& a, const Integer& b) {
    std::int64_t small = 0;
    if (a.is_small() && b.is_small() && calculate_small(op, a.clamped(), b.clamped(), small)) {
        return small;
    }
    return calculate_large(op, a, b);
}

}  // namespace grundy::app
