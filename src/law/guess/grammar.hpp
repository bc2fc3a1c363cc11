// The operators from which terms are enumerated.
#pragma once

#include <cstdint>
#include <vector>

namespace grundy::app::guess {

enum class Unary : std::uint8_t {
    next,           ///< x + 1
    previous,       ///< x - 1
    twice,          ///< 2 * x
    half,           ///< x // 2
    parity,         ///< x % 2
    modulo_3,       ///< x % 3
    complement,     ///< 1 - x
    abs,            ///< abs(x)
    square,         ///< x ** 2
    isqrt,          ///< isqrt(x)
    lowest_bit,     ///< x & -x
    trailing_ones,  ///< (x ^ (x + 1)).bit_length() - 1
    bit_length,
    bit_count,
};

/// A divisor is positive on every row.
enum class Binary : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    modulo,
    min,
    max,
    bit_xor,
    bit_or,
    bit_and,
    gcd,
};

struct Grammar {
    std::vector<Unary> unary;
    std::vector<Binary> binary;
    std::vector<std::int64_t> constants = {};

    static Grammar polynomial();
    static Grammar quotients();
    /// For the branches of a law by cases, where a trick with min or max would hide a case.
    static Grammar plain();
    static Grammar arithmetic();
    static Grammar bits();
    static Grammar roots();
    static Grammar divisors();
};

}  // namespace grundy::app::guess
