// Gives names to the terms that a function repeats.
#pragma once

#include "term/module.hpp"

namespace grundy::app::guess {

/// Names each repeated term, and each long modulus, by a name that is none of `taken`. A function
/// with loops, or that changes a variable, is left as it is. Requires that no division or recursive
/// call in a condition relies on another part of that condition to be defined.
void name_repeats(Function& function, std::vector<std::string> taken);

}  // namespace grundy::app::guess
