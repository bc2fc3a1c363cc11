// Laws from the few tiny starts that can be searched. With so few rows a long formula fits by
// chance, so the length of a law is bounded by the information in the table.
#pragma once

#include "law/guess/sampler.hpp"

namespace grundy::app::guess {

/// Whether a formula that has survived rows that it did not learn from is also short enough.
bool is_plain_enough(const Formula& formula, const Evidence& evidence);

/// A very short formula that fits every row, for want of rows to test it on.
std::optional<Formula> plain_formula(const Evidence& evidence);

}  // namespace grundy::app::guess
