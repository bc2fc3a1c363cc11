// Finds moves under a periodic law, however many moves a position has.
#pragma once

#include "law/law.hpp"
#include "law/periodic/window.hpp"

namespace grundy::app::periodic {

/// It finds the move in a small position of the same phase, and adds the periods back to a part.
std::shared_ptr<const Strategy> strategy_of(const automata::Search& search, const Reaches& reaches,
                                            const Patterns& patterns);

}  // namespace grundy::app::periodic
