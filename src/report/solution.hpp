// The answer of `solve`, for scripts and for people.
#pragma once

#include <string>
#include <vector>

#include "analysis/solution.hpp"

namespace grundy::app {

/// The object that `solve --json` prints.
Value solution_json(const Solution& solution);

/// The `best` object of a move from `before`.
Value play_json(const SumState& before, const Play& play);

const char* player_name(Player player);

/// Such as `n=3`, or `(n=3) + (n=4)`.
std::string describe_state(const GameSum& game_sum, const SumState& state);

/// The loop variables of a move, such as `take=2`; empty if it has none.
std::string describe_choice(const Move& move);

/// A move in the rules' own words, such as `take=2 → n=11, wait=0`. `file` is that of the part
/// that moves. In a sum it begins by naming the part.
std::string describe_play(const RulesFile& file, const SumState& before, const Play& play);

std::string solution_text(const Question& question, const Solution& solution);

}  // namespace grundy::app
