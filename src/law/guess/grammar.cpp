#include "law/guess/grammar.hpp"

#include "law/guess/operators.hpp"

namespace grundy::app::guess {

Grammar Grammar::polynomial() {
    return {{Unary::next, Unary::previous, Unary::twice, Unary::half},
            {Binary::add, Binary::subtract, Binary::multiply},
            {3, 4}};
}

Grammar Grammar::quotients() {
    return {{Unary::next, Unary::previous, Unary::half},
            {Binary::add, Binary::subtract, Binary::divide},
            {3}};
}

Grammar Grammar::plain() {
    return {{Unary::next, Unary::previous, Unary::twice, Unary::half, Unary::parity,
             Unary::modulo_3, Unary::complement},
            {Binary::add, Binary::subtract, Binary::modulo, Binary::divide, Binary::multiply}};
}

Grammar Grammar::arithmetic() {
    return {{Unary::next, Unary::previous, Unary::twice, Unary::half, Unary::parity, Unary::abs},
            {Binary::add, Binary::subtract, Binary::modulo, Binary::divide, Binary::multiply,
             Binary::min, Binary::max},
            {3, 4}};
}

Grammar Grammar::bits() {
    return {{Unary::next, Unary::previous, Unary::twice, Unary::half, Unary::parity,
             Unary::lowest_bit, Unary::trailing_ones, Unary::bit_length, Unary::bit_count},
            {Binary::bit_xor, Binary::bit_or, Binary::bit_and, Binary::add, Binary::subtract,
             Binary::divide}};
}

Grammar Grammar::roots() {
    return {{Unary::twice, Unary::square, Unary::isqrt},
            {Binary::divide, Binary::add, Binary::subtract}};
}

Grammar Grammar::divisors() {
    return {{Unary::next, Unary::previous, Unary::half},
            {Binary::gcd, Binary::divide, Binary::add, Binary::subtract, Binary::modulo}};
}

Term term_of(Unary op, const Term& x) {
    switch (op) {
        case Unary::next: return x + 1;
        case Unary::previous: return x - 1;
        case Unary::twice: return 2 * x;
        case Unary::half: return x / 2;
        case Unary::parity: return x % 2;
        case Unary::modulo_3: return x % 3;
        case Unary::complement: return 1 - x;
        case Unary::abs: return abs(x);
        case Unary::square: return power(x, 2);
        case Unary::isqrt: return make_term(Op::isqrt, {x});
        case Unary::lowest_bit: return x & -x;
        case Unary::trailing_ones: return make_term(Op::bit_length, {x ^ (x + 1)}) - 1;
        case Unary::bit_length: return make_term(Op::bit_length, {x});
        case Unary::bit_count: break;
    }
    return make_term(Op::bit_count, {x});
}

}  // namespace grundy::app::guess
