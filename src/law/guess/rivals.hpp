// Chooses points at which a formula and its rivals would disagree.
//
// A rival has a comparison moved by one or dropped, the other side of a `min`, or no remainder
// taken. It can differ from the formula only where the comparisons come out in a way that no
// searched point has shown; or else far out along one name.
#pragma once

#include "law/guess/formula_function.hpp"

namespace grundy::app::guess {

/// The first of `candidates` for each such way, at most `most` of them.
std::vector<Point> telling_points(const FormulaFunction& function,
                                  const std::vector<std::string>& names,
                                  const std::vector<SearchedPoint>& searched,
                                  const std::vector<Point>& candidates, std::size_t most);

}  // namespace grundy::app::guess
