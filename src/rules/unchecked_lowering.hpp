// Guarded moves that have not been compared with CPython, for the engines. Each of those compares
// what it makes of them (engine/move_check.hpp). Proofs use lowering.hpp.
#pragma once

#include "rules/game.hpp"
#include "term/guarded.hpp"

namespace grundy::app {

// These two give a plain value, which may be cached. What loading the file requires is among the
// obligations of each state.

/// For positions of one integer, with the parameters of `game`.
Value lower_heap_moves(const Game& game);
/// For the forms of `starts`, with the parameters in `symbolic` left as variables. The result
/// depends on no file but the rules.
Value lower_array_moves(const Game& game, const Value& starts,
                        const std::vector<std::string>& symbolic);

/// Throws Unsupported if the rules could not be lowered.
GuardedGame read_lowered(const Value& lowered);

}  // namespace grundy::app
