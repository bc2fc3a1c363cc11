// The last checks of a law, which share no reading of the rules with any prover.
#pragma once

#include "law/portfolio/guesser.hpp"

namespace grundy::app {

/// Whether a proved law agrees with all of `rows`, and with a search of the rules' own moves at
/// some of them. If not, the fault is reported.
bool agrees_with_search(const LawQuestion& question, const Claim& claim,
                        const std::vector<SearchedPoint>& rows);

/// Whether CPython, running the printed claim at some of `rows`, gives their values. If not, the
/// fault is reported.
bool prints_faithfully(const LawQuestion& question, const Claim& claim,
                       const std::vector<SearchedPoint>& rows);

/// For a law of a sum, which is proved of a rewritten file: whether it holds at positions on both
/// sides of each branch of the real one, given that it does after each move.
bool follows_from_moves(const LawQuestion& question, Law law,
                        const std::vector<SearchedPoint>& rows);

}  // namespace grundy::app
