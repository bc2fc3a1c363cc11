// Tests a formula far beyond any search: its value at a position must follow from those that it
// gives the options.
#pragma once

#include "law/guess/evidence.hpp"

namespace grundy::app::structure {

/// Whether some large position shows it to be wrong. It must be right on the rows of `evidence`.
/// False wherever the test does not apply, as when a position has more than the question names.
bool is_refuted_by_moves(const LawQuestion& question, const guess::Evidence& evidence,
                         const guess::Formula& formula);

}  // namespace grundy::app::structure
