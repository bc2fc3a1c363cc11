// One pass over a list with one number as its state, such as `best = max(best, x - best)`.
#pragma once

#include "law/structure/enumeration.hpp"

namespace grundy::app::structure {

struct Passes {
    Measures measures;  ///< the cheapest first
    Module helpers;     ///< one for each measure
};

/// The `steps` shortest updates of a state, and as many that may compare, each run along each plain
/// list of `terms`.
Passes one_pass_folds(const Enumeration& terms, std::size_t steps);

/// The same formula with only the passes that it calls, under plain names.
guess::Formula with_passes(guess::Formula formula, const Module& passes);

}  // namespace grundy::app::structure
