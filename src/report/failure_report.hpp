// A program's failure, or a sample's, told for people and for scripts.
#pragma once

#include <string>

#include "contest/trial.hpp"

namespace grundy::app {

/// The input, both answers and the line of play that shows who is right.
std::string failure_text(Problem& problem, const Failure& failure);

/// The same for a sample that the rules answer otherwise.
std::string misread_sample_text(Problem& problem, const Failure& failure);

/// `tests` is how many were run.
Value failure_json(const Failure& failure, std::int64_t tests);

}  // namespace grundy::app
