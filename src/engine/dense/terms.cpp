#include "engine/dense/terms.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "../../../python/grundy/detail/dense/runtime/arithmetic.hpp"

namespace grundy::app::dense {

// clang-format off
enum class Term::Op : std::uint8_t {
    number, truth, variable, pick, choice, all, any, negation, minus, absolute, root, length, count,
    sum, difference, product, quotient, modulo, power, exclusive, both, either, left, right,
    least, greatest, divisor, equal, unequal, less, at_most, more, at_least,
};

constexpr std::array<std::string_view, 33> op_names = {
    "int", "bool", "var", "pick", "if", "and", "or", "not", "neg", "abs", "isqrt", "bit_length",
    "bit_count", "+", "-", "*", "//", "%", "**", "^", "&", "|", "<<", ">>",
    "min", "max", "gcd", "==", "!=", "<", "<=", ">", ">=",
};
// clang-format on

Term::Term(const Value& packed, const std::vector<std::string>& names) {
    const auto* const name = std::ranges::find(op_names, packed.at(0).text());
    if (name == op_names.end()) throw std::logic_error("no such term: " + packed.at(0).text());
    op_ = static_cast<Op>(name - op_names.begin());
    if (op_ == Op::variable) {
        const auto found = std::find(names.rbegin(), names.rend(), packed.at(1).text());
        if (found == names.rend()) throw std::logic_error("no such name: " + packed.at(1).text());
        number_ = names.rend() - found - 1;
    } else if (op_ == Op::number || op_ == Op::truth) {
        number_ = packed.at(1).is_small_integer() ? packed.at(1).integer() : Int{1} << 62;
    } else {
        for (const Value& argument : std::span(packed.items()).subspan(1)) {
            arguments_.emplace_back(argument, names);
        }
    }
}

double Term::cost() const {
    if (op_ == Op::pick) return 1;
    double total = arguments_.empty() ? 0 : op_ == Op::divisor ? 40 : 1;
    for (const Term& argument : arguments_) total += argument.cost();
    return total;
}

Int Term::operator()(std::span<const Int> values, bool& failed) const {
    const auto value = [&](const Term& term) { return term(values, failed); };
    switch (op_) {
        case Op::number:
        case Op::truth: return checked(number_, failed);
        case Op::variable: return values[static_cast<std::size_t>(number_)];
        case Op::all: return std::ranges::all_of(arguments_, value);
        case Op::any: return std::ranges::any_of(arguments_, value);
        default: break;
    }
    const Int a = value(arguments_[0]);
    switch (op_) {
        case Op::pick: return value(arguments_.at(static_cast<std::size_t>(a + 1)));
        case Op::choice: return value(arguments_[a != 0 ? 1 : 2]);
        case Op::negation: return a == 0;
        case Op::minus: return -a;
        case Op::absolute: return magnitude(a);
        case Op::root: return square_root(a, failed);
        case Op::length: return bit_length(a);
        case Op::count: return bit_count(a);
        default: break;
    }
    const Int b = value(arguments_[1]);
    switch (op_) {
        case Op::sum: return checked(a + b, failed);
        case Op::difference: return checked(a - b, failed);
        case Op::product: return product(a, b, failed);
        case Op::quotient: return quotient(a, b, failed);
        case Op::modulo: return modulo(a, b, failed);
        case Op::power: return power(a, b, failed);
        case Op::exclusive: return checked(a ^ b, failed);
        case Op::both: return checked(a & b, failed);
        case Op::either: return a | b;
        case Op::left: return shifted_left(a, b, failed);
        case Op::right: return shifted_right(a, b, failed);
        case Op::least: return least(a, b);
        case Op::greatest: return greatest(a, b);
        case Op::divisor: return common_divisor(a, b);
        case Op::equal: return a == b;
        case Op::unequal: return a != b;
        case Op::less: return a < b;
        case Op::at_most: return a <= b;
        case Op::more: return a > b;
        default: return a >= b;
    }
}

}  // namespace grundy::app::dense
