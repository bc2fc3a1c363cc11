// The relations from which all others are built: linear equations, inequalities and bit patterns.
#pragma once

#include <array>
#include <functional>

#include "law/automata/relation.hpp"

namespace grundy::app::automata::arithmetic {

using Coefficients = std::map<std::string, Integer>;

/// The tuples whose sum of coefficient * number is `constant`.
Relation equal(Numeration numeration, const Coefficients& coefficients, const Integer& constant);
/// The tuples whose sum of coefficient * number is at most `constant`.
Relation at_most(Numeration numeration, const Coefficients& coefficients, const Integer& constant);

/// The one number; none if it is negative.
Relation exactly(Numeration numeration, const std::string& track, const Integer& number);

/// In base 2, bits a of `left` and b of `right` give table[a + 2 * b]. Requires table[0] = 0.
Relation bitwise(const std::array<Digit, 4>& table, const std::string& left,
                 const std::string& right, const std::string& result);

/// The weights of the places, such as the powers of the base.
Relation place_value(Numeration numeration, const std::string& track);

/// `weight` is the weight of the lowest digit of `number` that is not 0; both may be 0.
Relation lowest_place(Numeration numeration, const std::string& number, const std::string& weight);

/// The numbers whose count of binary digits, or of ones, is accepted.
/// Requires that `accepts` repeats with `period` from `limit` on, and limit >= 1.
Relation counting(const std::string& track, bool ones_only, const Integer& limit,
                  std::int64_t period, const std::function<bool(std::int64_t)>& accepts);

/// The largest member of a set on one track: nothing if it has no end, -1 if it is empty.
std::optional<Integer> largest(const Relation& numbers);

}  // namespace grundy::app::automata::arithmetic
