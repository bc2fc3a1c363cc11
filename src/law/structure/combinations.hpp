// Numbers as combinations of two or three among very many measures.
#pragma once

#include "law/structure/conditions.hpp"

namespace grundy::app::structure {

/// The cheapest that is found to give `values` on `rows`: a linear form in up to three measures,
/// perhaps divided by 2, 3 or 4; a xor of two; or a least or a greatest of up to three. Of the
/// three in a linear form, one is among the first `thirds`. Time O(thirds n log n + n rows).
std::optional<guess::Feature> combination(std::span<const Measure> measures, const Column& values,
                                          const RowSet& rows, std::size_t thirds);

/// One of the first `max_splits` conditions, with a combination on either side.
std::optional<guess::Formula> two_combinations(std::span<const Measure> measures,
                                               const Column& values, const Conditions& conditions,
                                               std::size_t max_splits);

/// With the halves of the first `count`, and the least, greatest, distance, excess, product and
/// quotient of each two of those; by order of cost.
Measures with_pairs(Measures measures, std::size_t count);

/// With the parities of the cheaper ones, by order of cost.
Measures with_parities(Measures measures);

}  // namespace grundy::app::structure
