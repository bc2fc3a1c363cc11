// Answers `solve` by search or by law, whichever can.
#pragma once

#include "analysis/solution.hpp"

namespace grundy::app {

/// Whether a value holds an integer so large that a search over it is unlikely to end.
bool has_huge_integer(const Value& value);

/// Reads `GAME name=value ... [+ [GAME] name=value ...]`. Throws BadInput.
std::vector<Summand> parse_summands(Worker& worker, const std::vector<std::string>& words);

/// Under the automatic method the search begins, and a law is sought beside it once it has run for
/// a while. Whichever answers first ends the other.
Solution solve(Worker& worker, const Question& question);

}  // namespace grundy::app
