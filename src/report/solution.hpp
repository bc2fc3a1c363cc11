// The answer of `solve`, for scripts and for people.
#pragma once

#include <string>
#include <vector>

#include "analysis/solution.hpp"

namespace grundy::app {

/// The object that `solve --json` prints.
Value solution_json(const Solution& solution);

/// The `best` object of a move from `before`.
Value play_json(const Situation& before, const Play& play);

/// A move in the rules' own words, such as `take=2 → n=11, wait=0`. `file` is that of the part
/// that moves. In a sum it begins by naming the part.
std::string describe_play(const RulesFile& file, const Situation& before, const Play& play);

std::string solution_text(const Question& question, const Solution& solution);

}  // namespace grundy::app
