// A game's graph, for Graphviz.
#pragma once

#include <string>

#include "analysis/solved_graph.hpp"

namespace grundy::app {

/// Losing positions have a double border, and winning moves are bold. The graph must not be
/// charted by parts.
std::string graph_dot(const GameSum& game_sum, const SolvedGraph& solved);

}  // namespace grundy::app
