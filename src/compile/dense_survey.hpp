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

/// A box that is likely to hold all that `start` can reach. Throws NativeGaveUp if there is likely
/// to be none, or if a hash table is likely to be quicker. Takes about a millisecond.
Box survey(const Plan& plan, const Vector& start, const Evidence& evidence);

}  // namespace grundy::app::dense
