// Chooses a box and an order by playing a little of the game, or finds that an array would not pay.
// The choice may be wrong: the generated loop then spoils the start, and never misjudges it.
#pragma once

#include <set>
#include <vector>

#include "compile/dense_box.hpp"

namespace grundy::app::dense {

/// What earlier boxes turned out to lack.
struct Evidence {
    std::vector<Vector> positions;
    std::set<Vector> steps;
};

struct Survey {
    Box box;        ///< likely to hold all that the start can reach
    Int reach = 0;  ///< likely to exceed how far any move goes back along the first axis
};

/// Throws NativeGaveUp if no box is likely to do, or if a hash table is likely to be quicker.
Survey survey(const Plan& plan, const Vector& start, const Evidence& evidence);

}  // namespace grundy::app::dense
