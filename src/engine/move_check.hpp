// Compares each translation of the rules with CPython, move by move, before it may answer.
//
// Each function throws NativeGaveUp unless the translation agrees wherever it can be compared: at
// `starts`, at small, reachable and random positions, and on both sides of every branch of the
// source. A difference is also reported as a fault.
#pragma once

#include <span>

#include "engine/dense/plan.hpp"
#include "engine/native/runner.hpp"
#include "engine/settings.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "rules/game.hpp"

namespace grundy::app {

void check_moves(Game& game, const HeapRules& rules, std::span<const Value> starts,
                 const Settings& settings);

void check_moves(Game& game, const dense::Plan& plan, std::span<const Value> starts,
                 const Settings& settings);

void check_moves(Game& game, const CompiledRules& rules, std::span<const Value> starts,
                 const Settings& settings);

}  // namespace grundy::app
