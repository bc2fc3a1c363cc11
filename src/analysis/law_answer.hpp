// Answers `solve` from a law.
#pragma once

#include "analysis/solution.hpp"

namespace grundy::app {

/// Finds or recalls a law that covers the question, in a worker of its own; it may run beside a
/// search. Throws Unknown if there is none, or if it is unproved and guesses are not trusted, and
/// then the message shows the conjecture.
Solution solve_by_law(Budget& budget, const Question& question);

}  // namespace grundy::app
