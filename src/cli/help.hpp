// The texts of --help.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace grundy::app {

std::string general_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);

}  // namespace grundy::app
