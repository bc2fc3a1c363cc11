// Tests whose first moves lie on both sides of each branch of the rules, or of a law.
#pragma once

#include <vector>

#include "contest/rules_problem.hpp"

namespace grundy::app {

/// Valid tests, smallest first, found by varying the numbers in `seeds`.
std::vector<Case> branch_tests(RulesProblem& problem, const std::vector<Case>& seeds);

/// Valid tests in which one number, or one length, is next to one of `numbers`.
std::vector<Case> tests_near_numbers(RulesProblem& problem, const std::vector<Case>& seeds,
                                     const std::vector<Integer>& numbers);

}  // namespace grundy::app
