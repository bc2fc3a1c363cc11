// Checks what the heap kernels have found against CPython's moves. A difference is reported as a
// fault, and gives false.
#pragma once

#include <functional>
#include <optional>

#include "engine/heap_game.hpp"

namespace grundy::app {

/// Whether the values of `largest` and of a sample of other heaps are the mex of their options'.
/// `value` takes any position's argument, and gives nothing if it is unknown.
bool heap_values_follow(Game& game, const Settings& settings, Heap largest,
                        const std::function<std::optional<Nimber>(const Value&)>& value);

/// Whether a period agrees with the general search of CPython's moves on small heaps, and follows
/// from those moves on a sample of large ones. `at` gives the values up to the end of the first
/// period or, for `outcomes`, 1 for a win and 0 for a loss.
bool period_is_confirmed(const HeapGame& heaps, const Period& period, bool outcomes,
                         const std::function<Nimber(Heap)>& at);

}  // namespace grundy::app
