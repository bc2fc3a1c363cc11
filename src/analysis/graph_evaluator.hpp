// The library's general searches, over rules that run in CPython or natively.
#pragma once

#include <memory>

#include "analysis/evaluator.hpp"
#include "analysis/match_graph.hpp"

namespace grundy::app {

/// Applies to every match. At a limit it names the argument that was growing.
std::unique_ptr<Evaluator> graph_evaluator(const Match& match, std::unique_ptr<MatchGraph> graph);

}  // namespace grundy::app
