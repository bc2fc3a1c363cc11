// A game's graph, for Graphviz.
#pragma once

#include <string>

#include "analysis/atlas.hpp"

namespace grundy::app {

/// Losing positions have a double border, and winning moves are bold. The atlas must not be
/// charted by parts.
std::string graph_dot(const Match& match, const Atlas& atlas);

}  // namespace grundy::app
