// Positions at which CPython has been asked what the rules do; see python/grundy/detail/check.
#pragma once

#include <span>
#include <vector>

#include "rules/game.hpp"

namespace grundy::app {

struct Probe {
    Value position;
    Player mover = Player::left;
    bool reachable = false;  ///< whether play from the starts is known to come here
    bool raises = false;     ///< if so, the rest means nothing
    Result result = Result::none;
    Value score;              ///< if there is no move
    Value canonical;          ///< the position that stands for it, which has a probe too
    std::vector<Move> moves;  ///< of `mover`, with no line or choice
};

/// How much work to spend on each kind of position.
struct ProbeEffort {
    std::uint64_t start_moves = 0;
    std::uint64_t reachable_moves = 0;
    /// For small and random positions, and those on both sides of each branch of the source. Play
    /// need not reach them, so it must be 0 for rules that change their globals as they run.
    std::uint64_t branch_steps = 0;
};

/// The same in every run. Positions with too many moves are left out.
std::vector<Probe> probe_rules(Game& game, std::span<const Value> starts, Player mover,
                               ProbeEffort effort);

/// Such as `rules.py:12`. Requires that the rules define `function`.
std::string where_defined(Game& game, const std::string& function);

}  // namespace grundy::app
