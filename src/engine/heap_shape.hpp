// Which take-and-break game a GAME is, if any.
#pragma once

#include <optional>

#include "grundy/heap/heap_rules.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// Rules that give exactly the moves of `game` from every heap n >= 0; nothing if that cannot be
/// shown, or if play is not normal. An endless set of takes is listed when it is needed, and
/// throws NativeGaveUp if the game turns out to be of another kind.
std::optional<HeapRules> heap_shape(Game& game);

/// The legal move from `heap` to the other two (0 for no heap), as the rules write it.
Move heap_move_in_words(Game& game, const Value& heap, const Value& smaller, const Value& larger);

}  // namespace grundy::app
