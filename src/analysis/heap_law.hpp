// Periodic laws of take-and-break games, proved by the periodicity theorems.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/solution.hpp"
#include "grundy/core/nimber.hpp"
#include "grundy/heap/take_set.hpp"

namespace grundy::app {

/// value(n + period) = value(n) + saltus for every heap n >= preperiod. Each figure is the least.
struct HeapLaw {
    Heap period = 1;
    Heap preperiod = 0;
    Nimber saltus = 0;
    /// The law is of outcomes, and a value is 1 for a win and 0 for a loss.
    bool outcomes_only = false;
    /// Of heaps 0..preperiod + period - 1.
    std::vector<std::uint32_t> values = {};
    /// How many heaps the proof looked at.
    Heap computed = 0;
    /// A `claim_grundy` or `claim_wins` function. Past some thousands of values its table is
    /// packed.
    std::string python = {};
    /// How it was proved, in plain sentences.
    std::string account = {};
};

/// The law over the position's own name, from 0 on. Nothing unless `game` is a take-and-break game
/// whose first `most_heaps` heaps prove a period. Honours --checkpoint and --outcome-only. Throws
/// LimitReached, whose message says how far it got.
std::optional<HeapLaw> heap_law(Game& game, const Settings& settings, Heap most_heaps);

/// Answers `solve` if every game is a take-and-break game whose period is proved within
/// `most_heaps` heaps. For the code of a heap game it looks until a limit is reached.
std::optional<Solution> solve_by_period(Worker& worker, const Question& question,
                                        Heap most_heaps = 1'000'000);

}  // namespace grundy::app
