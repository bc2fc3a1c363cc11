// The law of one piece of a sum, and so of the whole.
#pragma once

#include "law/guess/evidence.hpp"
#include "law/structure/pieces.hpp"

namespace grundy::app::structure {

/// Works out the worths of much larger pieces, and gives them to the learners of integer laws. The
/// formula is over the names of `evidence`, and has not been tested on its rows.
std::optional<guess::Formula> formula_of_sum(const LawQuestion& question,
                                             const guess::Evidence& evidence, PieceSum sum);

}  // namespace grundy::app::structure
