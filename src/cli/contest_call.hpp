// What stress, emit and tests share: their work is done in python/grundy/detail/contest, which asks
// back to run programs, to judge the founding problems and to search large games.
#pragma once

#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace grundy::app {

/// --input, --answers and those of the game options that apply, after `own`.
std::vector<OptionSpec> with_contest_options(std::vector<OptionSpec> own);

/// Calls a Python function with the invocation, and prints the text or the JSON that it returns.
ExitStatus call_contest(std::string_view function, const Invocation& invocation);

}  // namespace grundy::app
