// Tries each way to write a submission, and gives the first that passes its tests.
#pragma once

#include <string>
#include <vector>

#include "contest/emit/candidate.hpp"

namespace grundy::app {

enum class Language : std::uint8_t { cpp, python };

struct Submission {
    std::string text;
    Method method = Method::search;
    std::int64_t tests = 0;
    // On the worst inputs found.
    double seconds = 0;
    std::int64_t megabytes = 0;
};

/// Throws BadInput for a range without an end, and warns of the limits that were not stated.
void check_ranges_for_submission(const RulesProblem& problem);

/// Throws Unknown, with the reason for each method, if none passes.
Submission write_submission(RulesProblem& problem, std::vector<SolvedTests> samples,
                            JudgeLimits limits, Language language);

}  // namespace grundy::app
