// Explains a search that reached a limit.
#pragma once

#include <string>

#include "analysis/match_graph.hpp"

namespace grundy::app {

/// A sentence that names the arguments that kept growing, or else says how far the search came.
/// Begins with a line break, or is empty.
std::string describe_growth(const Match& match, MatchGraph& graph);

}  // namespace grundy::app
