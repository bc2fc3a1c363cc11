// From a command's words to an Invocation.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace grundy::app {

/// `arguments` are those after the command's name. Throws BadInput. Every command has --help.
Invocation parse_invocation(const Command& command, std::vector<std::string> arguments);

/// The words of a value such as "left|right"; none if any value will do.
std::vector<std::string> choices_of(const OptionSpec& option);

}  // namespace grundy::app
