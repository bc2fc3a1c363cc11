// The graph of compiled rules.
#pragma once

#include <memory>

#include "engine/native/runner.hpp"
#include "rules/game.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// Every member of the graph may throw NativeGaveUp.
std::unique_ptr<RulesGraph> graph_of(CompiledRules rules, const RulesFile& file, int threads,
                                     Budget& budget);

}  // namespace grundy::app
