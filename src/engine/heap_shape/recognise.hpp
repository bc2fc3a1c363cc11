// Whether guarded moves are a take-and-break game, and which.
#pragma once

#include "grundy/core/budget.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "term/guarded.hpp"

namespace grundy::app::recognition {

/// For every heap n >= 0, the game has exactly the moves of these rules, but for empty heaps.
/// Throws Unsupported if that cannot be shown. An endless set of takes is listed later, under
/// `budget`, and throws NativeGaveUp if the game turns out to be of another kind.
///
/// Requires an impartial game over one integer, with no `result`, `again`, `gain` or parameter.
HeapRules recognise(const GuardedGame& game, Budget& budget);

}  // namespace grundy::app::recognition
