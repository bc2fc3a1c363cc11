// The submission for rules in C++: the library, the user's file, and a `main` that reads the input.
#pragma once

#include <string>
#include <vector>

#include "contest/rules_problem.hpp"

namespace grundy::app {

/// C++20 in one file, with `heading` as its first comment. Throws Rejected.
std::string submission_of_cpp_rules(const RulesProblem& problem,
                                    const std::vector<std::string>& heading);

}  // namespace grundy::app
