// What the operators of a grammar mean: on numbers, and as terms.
#pragma once

#include <array>

#include "law/guess/grammar.hpp"
#include "term/arithmetic.hpp"
#include "term/term.hpp"

namespace grundy::app::guess {

/// No operand is larger in magnitude, so only a product can pass 64 bits.
constexpr std::int64_t max_operand = std::int64_t{1} << 40;

/// The least value that the last operand may have.
constexpr std::int64_t least_operand(Unary op) { return op >= Unary::isqrt ? 0 : -max_operand; }
constexpr std::int64_t least_operand(Binary op) {
    return op == Binary::divide || op == Binary::modulo ? 1 : -max_operand;
}

constexpr bool is_commutative(Binary op) {
    return op != Binary::subtract && op != Binary::divide && op != Binary::modulo;
}

constexpr Op op_of(Binary op) {
    constexpr std::array ops{Op::add, Op::subtract, Op::multiply, Op::divide,  Op::modulo, Op::min,
                             Op::max, Op::bit_xor,  Op::bit_or,   Op::bit_and, Op::gcd};
    return ops[static_cast<std::size_t>(op)];
}

/// A result that passes 64 bits comes out as some number beyond `max_operand`.
[[gnu::always_inline]] inline std::int64_t value_of(Op op, std::int64_t a, std::int64_t b) {
    std::int64_t value = 0;
    return calculate_small(op, a, b, value) ? value : 2 * max_operand;
}

[[gnu::always_inline]] inline std::int64_t value_of(Binary op, std::int64_t a, std::int64_t b) {
    if (op != Binary::divide && op != Binary::modulo) return value_of(op_of(op), a, b);
    // Doubles divide several times as fast, and operands this small cannot round up to an integer.
    auto quotient = static_cast<std::int64_t>(static_cast<double>(a) / static_cast<double>(b));
    quotient -= a < quotient * b ? 1 : 0;
    return op == Binary::divide ? quotient : a - quotient * b;
}

[[gnu::always_inline]] inline std::int64_t value_of(Unary op, std::int64_t x) {
    switch (op) {
        case Unary::next: return x + 1;
        case Unary::previous: return x - 1;
        case Unary::twice: return 2 * x;
        case Unary::half: return x >> 1;
        case Unary::parity: return x & 1;
        case Unary::modulo_3: return value_of(Op::modulo, x, 3);
        case Unary::complement: return 1 - x;
        case Unary::abs: return value_of(Op::abs, x, 0);
        case Unary::square: return value_of(Op::multiply, x, x);
        case Unary::isqrt: return value_of(Op::isqrt, x, 0);
        case Unary::lowest_bit: return x & -x;
        case Unary::trailing_ones: return std::countr_one(static_cast<std::uint64_t>(x));
        case Unary::bit_length: return value_of(Op::bit_length, x, 0);
        case Unary::bit_count: break;
    }
    return value_of(Op::bit_count, x, 0);
}

Term term_of(Unary op, const Term& x);
inline Term term_of(Binary op, const Term& a, const Term& b) {
    return make_term(op_of(op), {a, b});
}

}  // namespace grundy::app::guess
