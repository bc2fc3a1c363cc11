// The seven founding problems as stress and tests see them. The command's own judge answers them.
#pragma once

#include <memory>
#include <string_view>

#include "contest/problem.hpp"

namespace grundy::app {

/// Throws BadInput, listing the problems.
std::unique_ptr<Problem> open_founding_problem(Worker& worker, std::string_view id);

}  // namespace grundy::app
