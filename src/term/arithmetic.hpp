// Python's arithmetic on integers. A comparison gives 0 or 1, and an operation of one operand
// ignores the second.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/integer.hpp"
#include "term/op.hpp"

namespace grundy::app {

/// Python would raise an error here, or would take too long.
class Undefined : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Requires `is_arithmetic(op)`. Throws Undefined, also for a power of more than 2^24 bits.
Integer calculate(Op op, const Integer& a, const Integer& b);

/// The same within 64 bits. False, with `out` spoilt, wherever `calculate` must decide.
[[gnu::always_inline]] inline bool calculate_small(Op op, std::int64_t a, std::int64_t b,
                                                   std::int64_t& out) {
    constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
    if (a == lowest || b == lowest) return false;
    switch (op) {
        case Op::add: return !__builtin_add_overflow(a, b, &out);
        case Op::subtract: return !__builtin_sub_overflow(a, b, &out);
        case Op::multiply: return !__builtin_mul_overflow(a, b, &out);
        case Op::divide:
        case Op::modulo: {
            if (b == 0) return false;
            const std::int64_t rest = a % b;
            const bool rounded_up = rest != 0 && (rest ^ b) < 0;
            out = op == Op::divide ? a / b - (rounded_up ? 1 : 0) : rest + (rounded_up ? b : 0);
            return true;
        }
        case Op::power:
            if (b < 0 || b > 63) return false;
            for (out = 1; b > 0; --b) {
                if (__builtin_mul_overflow(out, a, &out)) return false;
            }
            return true;
        case Op::shift_left:
            return b >= 0 && b < 63 && !__builtin_mul_overflow(a, std::int64_t{1} << b, &out);
        case Op::shift_right:
            if (b < 0) return false;
            out = a >> std::min<std::int64_t>(b, 63);
            return true;
        case Op::isqrt:
            if (a < 0 || a >= std::int64_t{1} << 52) return false;
            out = static_cast<std::int64_t>(std::sqrt(static_cast<double>(a)));
            return true;
        case Op::bit_xor: out = a ^ b; return true;
        case Op::bit_and: out = a & b; return true;
        case Op::bit_or: out = a | b; return true;
        case Op::negate: out = -a; return true;
        case Op::abs: out = std::abs(a); return true;
        case Op::min: out = std::min(a, b); return true;
        case Op::max: out = std::max(a, b); return true;
        case Op::gcd: out = std::gcd(a, b); return true;
        case Op::bit_length:
            out = std::bit_width(static_cast<std::uint64_t>(std::abs(a)));
            return true;
        case Op::bit_count:
            out = std::popcount(static_cast<std::uint64_t>(std::abs(a)));
            return true;
        case Op::equal: out = a == b ? 1 : 0; return true;
        case Op::not_equal: out = a != b ? 1 : 0; return true;
        case Op::less: out = a < b ? 1 : 0; return true;
        case Op::less_equal: out = a <= b ? 1 : 0; return true;
        case Op::greater: out = a > b ? 1 : 0; return true;
        case Op::greater_equal: out = a >= b ? 1 : 0; return true;
        default: return false;
    }
}

}  // namespace grundy::app
