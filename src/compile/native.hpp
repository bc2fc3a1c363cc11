// Rules compiled to native code.
#pragma once

#include <memory>
#include <span>

#include "compile/compiling.hpp"
#include "rules/game.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// The graph of `game` in native code, for positions of the same types as `starts`. Null if it is
/// not cached and must be. This, and every member of the graph, may throw NativeGaveUp.
std::unique_ptr<RulesGraph> native_graph(Game& game, std::span<const Value> starts, int threads,
                                         Compiling compiling);

}  // namespace grundy::app
