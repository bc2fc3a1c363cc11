// The players, and how a game ends for them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace grundy {

enum class Player : std::uint8_t { left, right };

/// How perfect play ends for the player to move. Ordered from worst to best.
enum class Outcome : std::uint8_t { loss, draw, win };

/// What the rules say of a position: play goes on, or the game ends here. `win` and `loss` speak
/// of the player to move, `left` and `right` name the winner.
enum class Result : std::uint8_t { none, win, loss, draw, left, right };

/// How a game is won where no result says so.
struct Convention {
    bool misere = false;                 ///< a player with no move wins
    std::optional<Player> endless = {};  ///< who wins endless play; by default it is a draw
};

constexpr Player opponent(Player player) {
    return player == Player::left ? Player::right : Player::left;
}

/// The same ending, seen by the other player.
constexpr Outcome reversed(Outcome outcome) {
    if (outcome == Outcome::draw) return outcome;
    return outcome == Outcome::win ? Outcome::loss : Outcome::win;
}

/// What `result` means for `mover`. Requires result != Result::none.
constexpr Outcome outcome_for(Player mover, Result result) {
    switch (result) {
        case Result::win: return Outcome::win;
        case Result::loss: return Outcome::loss;
        case Result::left: return mover == Player::left ? Outcome::win : Outcome::loss;
        case Result::right: return mover == Player::right ? Outcome::win : Outcome::loss;
        default: return Outcome::draw;
    }
}

constexpr std::string_view to_string(Player player) {
    return player == Player::left ? "left" : "right";
}

constexpr std::string_view to_string(Outcome outcome) {
    if (outcome == Outcome::draw) return "draw";
    return outcome == Outcome::win ? "win" : "loss";
}

}  // namespace grundy
