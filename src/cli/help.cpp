#include "cli/help.hpp"

#include <fmt/core.h>

namespace grundy::app {

std::string general_help(const std::vector<Command>& commands) {
    std::string text =
        "grundy solves two-player games from their rules.\n\n"
        "Usage: grundy COMMAND ...\n\nCommands:\n";
    for (const Command& command : commands) {
        text += fmt::format("  {:<12}{}\n", command.name, command.summary);
    }
    return text +
           "\nGAME is a rules file, a built-in game, an octal code such as 0.77, or "
           "subtract:1,3,4.\n"
           "'grundy COMMAND --help' shows a command's options and examples. Try:\n"
           "  grundy solve bash_plus n=13 m=2 k=6\n\n"
           "Exit status: 0 answered, 1 a check failed, 2 bad input, 3 unknown.\n";
}

std::string command_help(const Command& command) {
    std::string text = fmt::format("grundy {}: {}\n\nUsage: grundy {} {}\n", command.name,
                                   command.summary, command.name, command.usage);
    if (!command.options.empty()) text += "\nOptions:\n";
    for (const OptionSpec& option : command.options) {
        text += fmt::format("  {:<28} {}\n", option.name + " " + option.value, option.help);
    }
    text += "\nExamples:\n";
    for (const std::string& example : command.examples) text += "  " + example + "\n";
    return text;
}

}  // namespace grundy::app
