// Rules compiled to native code.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>

#include "rules/game.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// Native code cannot answer: the rules do not compile, there is no compiler, a position has a
/// type that was not foreseen, or a line overflowed or raised. CPython must take over. The message
/// is one line, and names the line of the rules and the construct where there is one.
class NativeGaveUp : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether a call may spend time on translating and compiling, or may only use the cache.
enum class Compiling : std::uint8_t { allowed, cached_only };

/// The graph of `game` in native code, for positions of the same types as `starts`. Null if it is
/// not cached and must be. This, and every member of the graph, may throw NativeGaveUp.
std::unique_ptr<RulesGraph> native_graph(Game& game, std::span<const Value> starts, int threads,
                                         Compiling compiling);

}  // namespace grundy::app
