// Python's integer operations. Those that can fail set `failed` and return 0. Every result is
// below 2^62 in magnitude, which expressions.py relies on to leave other operations unchecked.
#pragma once

#include "job.hpp"

namespace grundy::dense {

constexpr Int least(Int a, Int b) { return a < b ? a : b; }
constexpr Int greatest(Int a, Int b) { return a < b ? b : a; }
constexpr Int magnitude(Int a) { return a < 0 ? -a : a; }

inline Int failure(bool& failed) {
    failed = true;
    return 0;
}

inline Int checked(Int a, bool& failed) {
    constexpr Int bound = Int{1} << 62;
    return -bound < a && a < bound ? a : failure(failed);
}

inline Int product(Int a, Int b, bool& failed) {
    Int result = 0;
    return __builtin_mul_overflow(a, b, &result) ? failure(failed) : checked(result, failed);
}

inline Int quotient(Int a, Int b, bool& failed) {
    if (b == 0) return failure(failed);
    return a / b - Int{a % b != 0 && (a < 0) != (b < 0)};
}

inline Int modulo(Int a, Int b, bool& failed) {
    if (b == 0) return failure(failed);
    // Unsigned 32-bit division is the quickest by far on most processors.
    if (((a | b) >> 32) == 0) return static_cast<unsigned>(a) % static_cast<unsigned>(b);
    const Int rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

inline Int power(Int base, Int exponent, bool& failed) {
    if (exponent < 0) return failure(failed);
    Int result = 1;
    for (; exponent != 0; exponent >>= 1) {
        if ((exponent & 1) != 0) result = product(result, base, failed);
        if (exponent > 1) base = product(base, base, failed);
    }
    return result;
}

inline Int shifted_left(Int a, Int count, bool& failed) {
    if (count < 0 || (count > 62 && a != 0)) return failure(failed);
    return product(a, Int{1} << least(count, 62), failed);
}

inline Int shifted_right(Int a, Int count, bool& failed) {
    return count < 0 ? failure(failed) : a >> least(count, 63);
}

inline Int square_root(Int a, bool& failed) {
    if (a < 0) return failure(failed);
    Int root = static_cast<Int>(__builtin_sqrt(static_cast<double>(a)));
    while (root * root > a) --root;
    while ((root + 1) * (root + 1) <= a) ++root;
    return root;
}

inline Int common_divisor(Int a, Int b) {
    while (b != 0) {
        const Int rest = a % b;
        a = b;
        b = rest;
    }
    return magnitude(a);
}

inline Int bit_length(Int a) {
    return a == 0 ? 0 : 64 - __builtin_clzll(static_cast<unsigned long long>(magnitude(a)));
}

inline Int bit_count(Int a) {
    return __builtin_popcountll(static_cast<unsigned long long>(magnitude(a)));
}

}  // namespace grundy::dense
