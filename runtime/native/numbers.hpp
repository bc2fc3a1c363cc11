// Python's arithmetic, for as long as the results fit a machine word.
#pragma once

#include "core.hpp"

namespace grundy::native {

using arithmetic::bit_count;
using arithmetic::bit_length;
using arithmetic::clamped_power;
using arithmetic::magnitude;

template <class T>
GRUNDY_INLINE T min(T a, T b) {
    return b < a ? b : a;
}
template <class T>
GRUNDY_INLINE T max(T a, T b) {
    return b > a ? b : a;
}
GRUNDY_INLINE i64 term(Range range, i64 index) {
    return i64(range.start + u64(index) * range.step);
}

inline bool in_range(Range range, i64 value) {
    if (range.step > 0 ? value < range.start : value > range.start) return false;
    const u64 distance = range.step > 0 ? u64(value) - range.start : u64(range.start) - value;
    return distance % magnitude(range.step) == 0 &&
           distance / magnitude(range.step) < u64(range.size);
}

struct Numbers : Core {
    GRUNDY_INLINE i64 add(i64 a, i64 b, int line) {
        if (__builtin_add_overflow(a, b, &a)) fail(Why::overflow, line);
        return a;
    }
    GRUNDY_INLINE i64 subtract(i64 a, i64 b, int line) {
        if (__builtin_sub_overflow(a, b, &a)) fail(Why::overflow, line);
        return a;
    }
    GRUNDY_INLINE i64 multiply(i64 a, i64 b, int line) {
        if (__builtin_mul_overflow(a, b, &a)) fail(Why::overflow, line);
        return a;
    }
    GRUNDY_INLINE i64 absolute(i64 a, int line) { return a < 0 ? subtract(i64(0), a, line) : a; }

    GRUNDY_INLINE i64 floor_divide(i64 a, i64 b, int line) {
        if (b == 0) fail(Why::raises, line);
        if (b == -1) return subtract(i64(0), a, line);
        return arithmetic::floor_quotient(a, b);
    }
    GRUNDY_INLINE i64 modulo(i64 a, i64 b, int line) {
        if (b == 0) fail(Why::raises, line);
        if (b == -1) return 0;
        return arithmetic::floor_remainder(a, b);
    }
    i64 product_modulo(i64 a, i64 b, i64 modulus, int line) {
        i64 product;
        if (__builtin_mul_overflow(a, b, &product) && modulus != 0)
            product = __int128(a) * b % modulus;
        return modulo(product, modulus, line);
    }

    i64 power(i64 base, i64 exponent, int line) {
        if (exponent < 0) fail(Why::unsupported, line);
        const __int128 result = clamped_power(base, exponent);
        if (result != i64(result)) fail(Why::overflow, line);
        return result;
    }
    i64 power_modulo(i64 base, i64 exponent, i64 modulus, int line) {
        if (exponent < 0) fail(Why::unsupported, line);
        i64 result = modulo(i64(1), modulus, line);
        for (; exponent != 0; exponent /= 2) {
            if (exponent % 2 != 0) result = product_modulo(result, base, modulus, line);
            base = product_modulo(base, base, modulus, line);
        }
        return result;
    }

    GRUNDY_INLINE i64 shift_left(i64 a, i64 count, int line) {
        if (count < 0) fail(Why::raises, line);
        i64 shifted = 0;
        if (!arithmetic::shift_fits(a, count, shifted)) fail(Why::overflow, line);
        return shifted;
    }
    GRUNDY_INLINE i64 shift_right(i64 a, i64 count, int line) {
        if (count < 0) fail(Why::raises, line);
        return arithmetic::floor_shift(a, count);
    }

    i64 isqrt(i64 a, int line) {
        if (a < 0) fail(Why::raises, line);
        return arithmetic::floor_root(a);
    }
    i64 gcd(i64 a, i64 b, int line) {
        return arithmetic::common_divisor(absolute(a, line), absolute(b, line));
    }

    /// Points and scores leave room for the search to add them.
    i64 small(i64 a, int line) {
        if (magnitude(a) >> 62 != 0) fail(Why::overflow, line);
        return a;
    }

    GRUNDY_INLINE Range range(i64 start, i64 stop, int line) {
        return {start, 1, stop > start ? subtract(stop, start, line) : 0};
    }
    GRUNDY_INLINE Range range(i64 start, i64 stop, i64 step, int line) {
        if (step == 0) fail(Why::raises, line);
        const i64 length = step > 0 ? range(start, stop, line).size : range(stop, start, line).size;
        return {start, step, length == 0 ? 0 : i64((length - 1) / magnitude(step) + 1)};
    }

    /// No NaN is ever made, so floats are totally ordered and equal to themselves.
    double real(double a, int line) {
        if (a != a) fail(Why::unsupported, line);
        return a;
    }
    double finite(double a, int line) {
        if (!__builtin_isfinite(a)) fail(Why::unsupported, line);
        return a;
    }
    double add(double a, double b, int line) { return real(a + b, line); }
    double subtract(double a, double b, int line) { return real(a - b, line); }
    double multiply(double a, double b, int line) { return real(a * b, line); }
    double divide(double a, double b, int line) {
        if (b == 0) fail(Why::raises, line);
        return real(a / b, line);
    }
    double divide(i64 a, i64 b, int line) {
        if ((magnitude(a) | magnitude(b)) >> 53 != 0) fail(Why::overflow, line);
        return divide(double(a), double(b), line);
    }
    /// Only floats that are integers: what the others give depends on the details of rounding.
    i64 integral(double a, int line) {
        if (!(__builtin_fabs(a) < 0x1p53) || a != double(i64(a))) fail(Why::unsupported, line);
        return i64(a);
    }
    double floor_divide(double a, double b, int line) {
        return floor_divide(integral(a, line), integral(b, line), line);
    }
    double modulo(double a, double b, int line) {
        return modulo(integral(a, line), integral(b, line), line);
    }
    double power(double base, double exponent, int line) {
        return finite(maths(Maths::power, finite(base, line), finite(exponent, line)), line);
    }
    double square_root(double a, int line) {
        if (a < 0) fail(Why::raises, line);
        return __builtin_sqrt(a);
    }
    template <int base>
    double logarithm(double a, int line) {
        if (a <= 0) fail(Why::raises, line);
        return maths(base == 2 ? Maths::log2 : base == 10 ? Maths::log10 : Maths::log, a, 0);
    }

    i64 truncate(double a, int line) {
        if (!(__builtin_fabs(a) < 0x1p63)) fail(Why::overflow, line);
        return i64(a);
    }
    i64 floor(double a, int line) { return truncate(a, line) - (a < double(truncate(a, line))); }
    i64 ceiling(double a, int line) { return -floor(-a, line); }
    /// A half goes to the even neighbour.
    i64 nearest(double a, int line) {
        const i64 whole = truncate(a, line);
        const double rest = __builtin_fabs(a - double(whole));
        return rest > 0.5 || (rest == 0.5 && whole % 2 != 0) ? whole + (a < 0 ? -1 : 1) : whole;
    }
};

}  // namespace grundy::native
