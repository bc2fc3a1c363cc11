// One way to evaluate the states of a sum.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/game_sum.hpp"
#include "engine/native/compile_rules.hpp"

namespace grundy::app {

/// Whichever evaluator answers, the fields must be the same: `grundy` wherever there is one, and
/// `remoteness` for each win or loss unless `traits.sums`. Both may be left out under
/// --outcome-only, and `remoteness` when a law answers or the GAME is the code of a heap game.
struct Evaluation : detail::Evaluation {
    Evaluation() = default;
    Evaluation(const detail::Evaluation& plain) : detail::Evaluation(plain) {}

    /// Of a scoring game, an integer; `outcome` is then its sign, for the player to move.
    Value score;
};

/// Keeps what it has solved from one call to the next. Any member may throw NativeGaveUp, and then
/// the next evaluator in line takes over.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    virtual Evaluation evaluate(const SumState& state) = 0;

    /// The evaluation, if it needs little or no more work, for a check of the answers. Unless
    /// `knows_unreachable`, play from the state last evaluated must reach this one.
    virtual std::optional<Evaluation> known(const SumState& /*state*/) { return std::nullopt; }
    /// Whether it solves whole ranges of positions, and not only those that play reaches.
    [[nodiscard]] virtual bool knows_unreachable() const { return false; }

    /// A best move, where listing the moves in CPython could take too long. Under `search` it must
    /// be the first in CPython's order. `nullopt` leaves the choice to that listing.
    virtual std::optional<Play> best_play(const SumState& /*state*/) { return std::nullopt; }

    /// How many positions it has solved.
    [[nodiscard]] virtual std::uint64_t positions() const = 0;
    [[nodiscard]] virtual EngineKind engine() const { return EngineKind::native; }
    /// What the last evaluation rests on.
    [[nodiscard]] virtual Method method() const { return Method::search; }
};

/// A way of solving games without CPython's search.
struct Engine {
    const char* name;
    /// Whether it needs the rules of this sum translated, which costs more than a small game does.
    bool (*translates)(const GameSum& game_sum);
    /// Whether it needs the C++ compiler.
    bool compiles;
    /// `first` is the state to be evaluated first; of a table, it is the last point. An engine that
    /// compiles gives null if it would have to and may not, and throws NativeGaveUp if it does not
    /// apply. Any other gives null if it does not apply.
    std::unique_ptr<Evaluator> (*open)(const GameSum& game_sum, const SumState& first,
                                       Compiling compiling);
};

/// The C++ searches of built-in board games.
extern const Engine board_engine;
/// The kernels for take-and-break games.
extern const Engine heap_engine;
/// Generated loops over an array, for integer positions that fill a range.
extern const Engine array_engine;
/// The general search, over compiled rules.
extern const Engine compiled_engine;
/// The same search, over rules that are all C++ files.
extern const Engine cpp_engine;

}  // namespace grundy::app
