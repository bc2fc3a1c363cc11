// Proves that all play ends, by a lexicographic rank of natural numbers.
//
// Each part that a move leaves ranks below the position moved in, so sums end too (Dershowitz and
// Manna's order on multisets).
#pragma once

#include "law/automata/formulas.hpp"

namespace grundy::app::automata {

/// Where `condition` holds, a move from a position of `form` leaves `part`.
struct Step {
    Symbolic form;
    Term condition;
    Symbolic part;
};

/// Terms, most significant first. A variable that a form lacks counts as 0 there.
///
/// Between two ranks, steps that can never recur among those left are set aside.
/// Throws Unsupported if no such terms are found.
Terms falling_ranks(const GuardedGame& game, Translator& translator,
                    const std::vector<Step>& steps);

}  // namespace grundy::app::automata
