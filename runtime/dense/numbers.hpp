// Python's integer operations. Those that can fail set `failed` and return 0. Every result is
// below 2^62 in magnitude, so that src/engine/dense/cpp_terms.cpp may leave others unchecked.
#pragma once

#include "../arithmetic.hpp"
#include "job.hpp"

namespace grundy::dense {

using arithmetic::bit_count;
using arithmetic::bit_length;
using arithmetic::common_divisor;

constexpr Int least(Int a, Int b) { return a < b ? a : b; }
constexpr Int greatest(Int a, Int b) { return a < b ? b : a; }
constexpr Int magnitude(Int a) { return a < 0 ? -a : a; }

inline Int failure(bool& failed) {
    failed = true;
    return 0;
}

inline Int checked(Int a, bool& failed) {
    return -value_bound < a && a < value_bound ? a : failure(failed);
}

inline Int product(Int a, Int b, bool& failed) {
    Int result = 0;
    return __builtin_mul_overflow(a, b, &result) ? failure(failed) : checked(result, failed);
}

inline Int quotient(Int a, Int b, bool& failed) {
    return b == 0 ? failure(failed) : arithmetic::floor_quotient(a, b);
}

inline Int modulo(Int a, Int b, bool& failed) {
    if (b == 0) return failure(failed);
    // Unsigned 32-bit division is the quickest by far on most processors.
    if (((a | b) >> 32) == 0) return static_cast<unsigned>(a) % static_cast<unsigned>(b);
    return arithmetic::floor_remainder(a, b);
}

inline Int power(Int base, Int exponent, bool& failed) {
    if (exponent < 0) return failure(failed);
    const __int128 result = arithmetic::clamped_power(base, exponent);
    return result == Int(result) ? checked(Int(result), failed) : failure(failed);
}

inline Int shifted_left(Int a, Int count, bool& failed) {
    Int shifted = 0;
    if (count < 0 || !arithmetic::shift_fits(a, count, shifted)) return failure(failed);
    return checked(shifted, failed);
}

inline Int shifted_right(Int a, Int count, bool& failed) {
    return count < 0 ? failure(failed) : arithmetic::floor_shift(a, count);
}

inline Int square_root(Int a, bool& failed) {
    return a < 0 ? failure(failed) : arithmetic::floor_root(a);
}

}  // namespace grundy::dense
