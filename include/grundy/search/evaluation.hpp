// What is known of a position, and which of its moves keep that.
#pragma once

#include <cstdint>
#include <optional>

#include "grundy/core/nimber.hpp"
#include "grundy/core/outcome.hpp"

namespace grundy::detail {

struct Evaluation {
    Outcome outcome = Outcome::loss;  ///< for the player to move
    std::optional<Nimber> grundy = {};
    /// Moves to the end when the winner hurries and the loser delays.
    std::optional<std::uint64_t> remoteness = {};
    /// Among cycles a move that keeps the outcome may go round for ever. If `must_progress`, a best
    /// move leads to a smaller `distance`.
    bool must_progress = false;
    std::uint32_t distance = 0;
};

inline Evaluation evaluation_of_nimber(Nimber value) {
    return {value != 0 ? Outcome::win : Outcome::loss, value};
}

/// The outcome for a player whose move has led to `after`.
inline Outcome outcome_of_move(const Evaluation& after, bool again) {
    return again ? after.outcome : reversed(after.outcome);
}

/// Whether every winning move is best, or only the quickest. A loser always delays.
enum class Pace : std::uint8_t { any, quickest };

/// Whether a move from `before` to `after` is best play.
inline bool is_best_move(const Evaluation& before, const Evaluation& after, bool again, Pace pace) {
    if (outcome_of_move(after, again) != before.outcome) return false;
    if (before.remoteness && (pace == Pace::quickest || before.outcome == Outcome::loss)) {
        return after.remoteness && *after.remoteness + 1 == *before.remoteness;
    }
    return !before.must_progress || after.distance < before.distance;
}

}  // namespace grundy::detail
