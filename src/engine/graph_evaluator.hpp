// The library's general searches, over rules that run in CPython or natively.
#pragma once

#include <memory>

#include "engine/evaluator.hpp"
#include "engine/sum_graph.hpp"

namespace grundy::app {

/// Applies to every sum. At a limit it names the argument that was growing.
std::unique_ptr<Evaluator> graph_evaluator(const GameSum& game_sum,
                                           std::unique_ptr<SumGraph> graph);

}  // namespace grundy::app
