// Moves in a list of independent items: in one item, with what is left of it put back.
#pragma once

#include "law/theorems/independence.hpp"

namespace grundy::app::theorems {

/// `values` is the law of Grundy values for one item. Where the list is played in misère, so is the
/// item in `misere`. A move takes time O(n log n), and n evaluations of that law.
std::shared_ptr<const Strategy> item_strategy(const std::string& list, const ItemGame& game,
                                              const Law& values, const std::optional<Law>& misere);

std::shared_ptr<const Strategy> restore_items(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::theorems
