// The moves of a state as CPython lists them, and which of them are best.
#pragma once

#include <functional>
#include <optional>

#include "engine/engine_chain.hpp"

namespace grundy::app {

using detail::Pace;

/// Whether a `result` has ended the game.
bool has_ended(const GameSum& game_sum, const SumState& state);

/// Visits each move, part by part in CPython's order, until `visit` returns false. An ended game
/// has none. `visit` may evaluate, but must not list moves.
void for_each_play(const GameSum& game_sum, const SumState& state,
                   const std::function<bool(Play&&)>& visit);

struct EvaluatedPlay {
    Play play;
    /// Of the state after it, for whoever moves then. A score leaves out this move's points.
    Evaluation after;
    Outcome outcome = Outcome::loss;  ///< for the player who makes it
    bool best = false;                ///< at the quickest pace
};

/// As `for_each_play`, with each move evaluated.
void for_each_evaluated_play(EngineChain& engines, const SumState& state,
                             const std::function<bool(EvaluatedPlay&&)>& visit);

/// The first best move in CPython's order; nothing if there is no move.
std::optional<Play> first_best_play(EngineChain& engines, const SumState& state, Pace pace);

}  // namespace grundy::app
