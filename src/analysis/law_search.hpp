// Finds the law of a game over ranges.
#pragma once

#include <string>
#include <vector>

#include "engine/settings.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// What Python's `law.question.asked` reads, with the cache's folder. Its time ends a little
/// before the budget's, so that a conjecture can still be reported.
Value law_settings(const Budget& budget, const Settings& settings);

struct FoundLaw {
    Value json;         ///< of `grundy law`
    Value certificate;  ///< a dict from file names to SMT-LIB texts
};

/// The law over `name=range` words. `wants_certificate` prefers a proof that has one.
FoundLaw find_law(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                  const Settings& settings, bool wants_certificate);

}  // namespace grundy::app
