// Rules compiled to native code.
#pragma once

#include <optional>
#include <span>

#include "base/compiling.hpp"
#include "engine/native/runner.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// `game` in native code, for positions of the same types as `starts`. Nothing if it is not cached
/// and must be. Throws NativeGaveUp.
std::optional<CompiledRules> compile_rules(Game& game, std::span<const Value> starts,
                                           Compiling compiling);

}  // namespace grundy::app
