// A game's guarded moves, recast so that a position is one vector of integers.
//
// Where positions take several forms, such as `(n, None)` and `(n, last)`, the number of the form
// is one more variable, and a variable that a form lacks is 0. So is the mover (0 for Left), where
// it matters.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/dense/flat_move.hpp"

namespace grundy::app::dense {

/// At a position the `faults` are tried first, then the `endings`, and last the `moves`.
struct FlatGame {
    /// Throws Unsupported if the positions or the rules are too large for a loop.
    explicit FlatGame(const GuardedGame& game);

    /// The integers; then the form, if there are several; then the mover, if `sided`.
    std::vector<std::string> variables;
    std::vector<std::string> parameters;
    std::vector<Symbolic> forms;
    /// Whether Left and Right fare differently.
    bool sided = false;
    /// With no parts: the rules raise wherever one of them is possible.
    std::vector<FlatMove> faults;
    /// The conditions of a loss, a draw and a win for the mover.
    std::array<Term, 3> endings;
    std::vector<FlatMove> moves;
};

}  // namespace grundy::app::dense
