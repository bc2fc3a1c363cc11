// Periodic laws of take-and-break games, proved by the periodicity theorems.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/solution.hpp"

namespace grundy::app {

// For the code of a heap game, or with a checkpoint, these look for a period until a limit is
// reached. A rules file gets some seconds' worth of work, as it may have a law of another kind.

struct HeapLaw {
    Value json;  ///< of `grundy law`; its status is "none" if a limit ended the search
    /// The game is a rules file with a short period and no split, so a formula may say it better.
    bool simple = false;
};

/// Nothing unless the one range among `words` is the heap of a take-and-break game, from 0 or
/// above, and a period is proved or a limit is reached.
std::optional<HeapLaw> heap_law(Worker& worker, const RulesFile& file,
                                const std::vector<std::string>& words, const Settings& settings);

/// Answers `solve` if every game is a take-and-break game with a proved period.
std::optional<Solution> solve_by_period(Worker& worker, const Question& question);

}  // namespace grundy::app
