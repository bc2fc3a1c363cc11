// The games being played, and a moment in their play.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/settings.hpp"
#include "grundy/search/search.hpp"
#include "rules/game.hpp"

namespace grundy::app {

struct Part {
    std::size_t game = 0;  ///< an index into GameSum::games; in a Solution, of the summand
    Value position;

    bool operator==(const Part&) const = default;
};

struct SumState {
    std::vector<Part> parts;
    Player mover = Player::left;

    bool operator==(const SumState&) const = default;
};

/// A move in one part of a state.
struct Play {
    std::size_t part = 0;
    Move move;
};

/// Equal for states that differ only in the order of their parts.
Value state_key(const SumState& state);

/// The positions of the parts that belong to one game.
std::vector<Value> positions_in(const SumState& state, std::size_t game);

SumState state_after(const SumState& before, const Play& play);

/// One game, or the several of a sum on the command line. They share one worker.
struct GameSum {
    /// `starts_split` says that a start may have other than one part. Throws BadInput if the games
    /// cannot be added.
    GameSum(std::vector<Game*> played, Settings chosen, bool starts_split);

    [[nodiscard]] Worker& worker() const { return games[0]->worker(); }
    [[nodiscard]] Budget& budget() const { return worker().budget(); }
    [[nodiscard]] std::string describe(const Part& part) const {
        return games[part.game]->file().describe(part.position);
    }

    /// Whether all its rules are C++ files, so that CPython has nothing to run.
    [[nodiscard]] bool is_cpp() const;
    /// Whether any are.
    [[nodiscard]] bool has_cpp() const;

    std::vector<Game*> games;
    Settings settings;
    detail::Traits traits;
    bool scoring = false;
};

}  // namespace grundy::app
