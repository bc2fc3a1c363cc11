// One way to rate the situations of a match.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "analysis/match.hpp"
#include "compile/native.hpp"

namespace grundy::app {

/// Whichever evaluator answers, the keys must be the same: `grundy` wherever there is one, and
/// `remoteness` for each win or loss unless the match has sums. Both may be left out under
/// --outcome-only, and `remoteness` when a law answers or the GAME is the code of a heap game.
struct Rating : detail::Rating {
    Rating() = default;
    Rating(const detail::Rating& plain) : detail::Rating(plain) {}

    /// Of a scoring game, an integer; `outcome` is then its sign, for the player to move.
    Value score;
};

/// Keeps what it has solved from one call to the next. Any member may throw NativeGaveUp, and then
/// the next evaluator in line takes over.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    virtual Rating rate(const Situation& situation) = 0;

    /// The rating, if it needs little or no more work, for a check of the answers. Unless
    /// `knows_unreachable`, play from the situation last rated must reach this one.
    virtual std::optional<Rating> known(const Situation& /*situation*/) { return std::nullopt; }
    /// Whether it solves whole ranges of positions, and not only those that play reaches.
    [[nodiscard]] virtual bool knows_unreachable() const { return false; }

    /// A best move, where listing the moves in CPython could take too long. Under `search` it must
    /// be the first in CPython's order. Nothing leaves the choice to that listing.
    virtual std::optional<Play> best_play(const Situation& /*situation*/) { return std::nullopt; }

    /// How many positions it has solved.
    [[nodiscard]] virtual std::uint64_t positions() const = 0;
    [[nodiscard]] virtual Engine engine() const { return Engine::native; }
    /// What the last rating rests on.
    [[nodiscard]] virtual Method method() const { return Method::search; }
};

// The evaluators, in the order in which Rater tries them. Each returns null at once if it does not
// apply, or if it would have to compile and may not. `first` is the situation to be rated first;
// of a table, it is the last point.

/// The C++ searches of built-in board games. Tried before CPython has had its turn.
std::unique_ptr<Evaluator> board_evaluator(const Match& match, const Situation& first);

/// The kernels for take-and-break games. Tried before CPython has had its turn if the GAME is a
/// heap game's code or there is a checkpoint.
std::unique_ptr<Evaluator> heap_evaluator(const Match& match, const Situation& first);

/// Generated loops over an array, for integer positions that fill a range. Null only if it would
/// have to compile and may not; throws NativeGaveUp if it does not apply.
std::unique_ptr<Evaluator> dense_evaluator(const Match& match, const Situation& first,
                                           Compiling compiling);

}  // namespace grundy::app
