// What the command shares with a generated loop.
#pragma once

#include <array>
#include <vector>

#include "../../../runtime/dense/job.hpp"

namespace grundy::app::dense {

using namespace grundy::dense;

/// The values of a plan's variables, or the coordinates of a cell; the rest are 0.
using Vector = std::array<Int, max_axes>;

/// Row i gives a cell's i-th coordinate from the plan's variables, and cells are solved in
/// lexicographic order. Every row but the first is plus or minus one variable, and in the first the
/// remaining variable has the coefficient 1 or -1.
using Order = std::vector<Vector>;

}  // namespace grundy::app::dense
