// The moves of a situation as CPython lists them, and which of them are best.
#pragma once

#include <functional>
#include <optional>

#include "analysis/rater.hpp"

namespace grundy::app {

using detail::Pace;

/// Whether a `result` has ended the game.
bool has_ended(const Match& match, const Situation& situation);

/// Visits each move, part by part in CPython's order, until `visit` returns false. An ended game
/// has none. `visit` may rate, but must not list moves.
void for_each_play(const Match& match, const Situation& situation,
                   const std::function<bool(Play&&)>& visit);

struct RatedPlay {
    Play play;
    /// Of the situation after it, for whoever moves then. A score leaves out this move's points.
    Rating after;
    Outcome outcome = Outcome::loss;  ///< for the player who makes it
    bool best = false;                ///< at the quickest pace
};

/// As `for_each_play`, with each move rated.
void for_each_rated_play(Rater& rater, const Situation& situation,
                         const std::function<bool(RatedPlay&&)>& visit);

/// The first best move in CPython's order; nothing if there is no move.
std::optional<Play> first_best_play(Rater& rater, const Situation& situation, Pace pace);

}  // namespace grundy::app
