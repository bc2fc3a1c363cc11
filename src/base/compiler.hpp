// The user's C++ compiler.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grundy/core/budget.hpp"

namespace grundy::app {

using CommandWords = std::vector<std::string>;

/// $CXX, which may have arguments, or else the first of the usual names. Throws NativeGaveUp if
/// there is no compiler.
CommandWords find_compiler();

/// That, then `flags`, and those for this machine's instructions.
CommandWords compiler_command(const std::string& flags);

/// For keys: text that changes whenever the compiler or its arguments do.
std::string command_fingerprint(const CommandWords& command);

/// Runs it with its temporary files in `folder`. Returns its messages if it fails.
std::optional<std::string> run_compiler(const CommandWords& command, const std::string& folder,
                                        Budget& budget);

}  // namespace grundy::app
