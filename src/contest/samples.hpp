// Checks the rules against a statement's samples, to catch a misread statement.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/rules_problem.hpp"
#include "contest/trial.hpp"

namespace grundy::app {

struct Samples {
    std::vector<SolvedTests> files;
    /// The first that the rules answer otherwise. Its `expected` is the sample's output.
    std::optional<Failure> failure;
};

/// Reads NAME.in with NAME.out or NAME.ans, or names that differ only in "in" and "out". Throws
/// BadInput.
Samples check_samples(RulesProblem& problem, const std::string& folder);

/// The names in a folder, sorted.
std::vector<std::string> names_in_folder(const std::string& folder, std::error_code& error);

}  // namespace grundy::app
