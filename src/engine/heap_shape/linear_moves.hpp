// The takes of moves whose loops, guards and parts are linear.
//
// Describe a move by what it takes, t, and the heaps that it leaves, a and b (0 for no heap). The
// moves fall into cells by which of a and b are 0 or equal. The game is take-and-break if, within
// each cell, whether a move is allowed depends on t alone. Both functions throw Unsupported.
#pragma once

#include "engine/heap_shape/regions.hpp"
#include "grundy/core/budget.hpp"
#include "grundy/heap/take_set.hpp"

namespace grundy::app::recognition {

/// The moves to at most two `parts` at each point of `scope`, over t, a and b.
std::vector<Region> move_regions(const std::string& heap, const Scope& scope, const Terms& parts);

enum class Leaving : std::uint8_t { none, one, equal, unequal };

/// What those of `moves` take that leave no heap, one heap, or two such heaps.
TakeSet takes_leaving(Leaving left, const std::vector<Region>& moves, Budget& budget);

/// Throws Unsupported past 10^18, the most that a heap code may take. Requires amount >= 0.
Heap as_take(const Integer& amount);

}  // namespace grundy::app::recognition
