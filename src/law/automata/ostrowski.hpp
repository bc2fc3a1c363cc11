// What Ostrowski's notations add to arithmetic: multiples of a square root, rounded down.
#pragma once

#include "law/automata/relation.hpp"

namespace grundy::app::automata {

/// The largest a for which the notation for [1; a, a, a, ...] is tried.
constexpr Digit max_partial_quotient = 5;

/// a * a + 4: the notation knows the rational multiples of its square root.
std::int64_t discriminant(Numeration ostrowski);

/// sqrt(number / discriminant) as a numerator and a denominator, if it is rational.
/// Requires number >= 0.
std::optional<std::pair<Integer, Integer>> root_ratio(Numeration ostrowski, const Integer& number);

/// The first notation that knows the first `isqrt(k * x * x)` in the terms.
std::optional<Numeration> numeration_of_roots(const Terms& terms);

/// multiple = floor(number * sqrt(discriminant)).
Relation root_multiple(Numeration ostrowski, const std::string& number,
                       const std::string& multiple);

/// Whether `sum`, over the tracks x, y and z, is exactly x + y = z. Automata decide it by induction
/// on y, from nothing but the order of spellings.
bool is_addition(const Relation& sum);

}  // namespace grundy::app::automata
