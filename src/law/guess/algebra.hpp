// Simplifies the sums and comparisons that enumeration leaves behind.
#pragma once

#include "term/term.hpp"

namespace grundy::app::guess {

/// `k + 2` for `k + 1 + 1`, and `n % p >= a` for `a - n % p <= 0`. Its value is the same, given
/// that a remainder is only ever divided by a positive number, and is of a positive one.
Term simplified(const Term& term);

}  // namespace grundy::app::guess
