// Python's operations on integers, within a machine word. Each kind of generated code adds its own
// way to fail: see native/numbers.hpp and dense/numbers.hpp.
//
// Generated code includes the files of this folder, and they include no standard header, as that
// would cost more time than all the rest of the compilation.
#pragma once

#define GRUNDY_INLINE inline __attribute__((always_inline))

namespace grundy::arithmetic {

using i64 = long long;
using u64 = unsigned long long;

GRUNDY_INLINE u64 magnitude(i64 a) { return a < 0 ? -u64(a) : u64(a); }
GRUNDY_INLINE i64 bit_length(i64 a) { return a == 0 ? 0 : 64 - __builtin_clzll(magnitude(a)); }
GRUNDY_INLINE i64 bit_count(i64 a) { return __builtin_popcountll(magnitude(a)); }

/// These two require b != 0, and a quotient that fits.
GRUNDY_INLINE i64 floor_quotient(i64 a, i64 b) { return a / b - (a % b != 0 && (a ^ b) < 0); }
GRUNDY_INLINE i64 floor_remainder(i64 a, i64 b) {
    const i64 rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

/// The power if it fits 64 bits, or else a number of its sign that does not.
/// Requires exponent >= 0.
inline __int128 clamped_power(i64 base, i64 exponent) {
    if (magnitude(base) <= 1) return exponent == 0 ? 1 : exponent % 2 == 0 ? base * base : base;
    const __int128 sign = base < 0 && exponent % 2 != 0 ? -1 : 1;
    const __int128 too_large = sign * (__int128(1) << 64);
    u64 result = 1;
    for (u64 square = magnitude(base); exponent != 0; exponent >>= 1) {
        if ((exponent & 1) != 0 && __builtin_mul_overflow(result, square, &result))
            return too_large;
        if (exponent > 1 && __builtin_mul_overflow(square, square, &square)) return too_large;
    }
    return sign * result;
}

/// These two require count >= 0. The first is false if the result does not fit.
GRUNDY_INLINE bool shift_fits(i64 a, i64 count, i64& shifted) {
    shifted = i64(u64(a) << (count & 63));
    return a == 0 || (count < 64 && shifted >> count == a);
}
GRUNDY_INLINE i64 floor_shift(i64 a, i64 count) { return a >> (count < 63 ? count : 63); }

/// Requires a >= 0.
inline i64 floor_root(i64 a) {
    u64 root = u64(__builtin_sqrt(double(a)));
    while (root * root > u64(a)) --root;
    while ((root + 1) * (root + 1) <= u64(a)) ++root;
    return i64(root);
}

/// Requires that neither is -2^63.
inline i64 common_divisor(i64 a, i64 b) {
    while (b != 0) {
        const i64 rest = a % b;
        a = b;
        b = rest;
    }
    return i64(magnitude(a));
}

}  // namespace grundy::arithmetic
