// The graph of a game whose rules are a C++ file.
#pragma once

#include <limits>
#include <memory>

#include "rules/game.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// Requires C++ rules. Points or a score above `max_points` are refused with BadInput.
std::unique_ptr<RulesGraph> cpp_graph(
    Game& game, std::int64_t max_points = std::numeric_limits<std::int64_t>::max());

}  // namespace grundy::app
