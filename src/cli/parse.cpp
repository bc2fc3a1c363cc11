#include "cli/parse.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>

#include "base/errors.hpp"
#include "base/spelling.hpp"

namespace grundy::app {
namespace {

void refuse_unknown_options(const Command& command, const std::vector<std::string>& words) {
    for (const std::string& word : words) {
        if (word.size() < 4 || !word.starts_with("--")) continue;
        if (std::isalpha(static_cast<unsigned char>(word[2])) == 0) continue;
        std::vector<std::string> known{"--help"};
        for (const OptionSpec& option : command.options) known.push_back(option.name);
        const std::string name = word.substr(0, word.find('='));
        const std::string hint = did_you_mean(name, known);
        throw BadInput(
            fmt::format("{} has no option '{}'.{}", command.name, name,
                        hint.empty() ? " See 'grundy " + command.name + " --help'." : hint));
    }
}

void check_choice(const OptionSpec& option, const std::string& value) {
    const auto choices = choices_of(option);
    if (choices.empty() || std::ranges::find(choices, value) != choices.end()) return;
    throw BadInput(fmt::format("{} takes {}, not '{}'.{}", option.name, option.value, value,
                               did_you_mean(value, choices)));
}

}  // namespace

std::vector<std::string> choices_of(const OptionSpec& option) {
    if (option.value.find('|') == std::string::npos) return {};
    return CLI::detail::split(option.value, '|');
}

Invocation parse_invocation(const Command& command, std::vector<std::string> arguments) {
    Invocation invocation;
    if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
        invocation.trailing.assign(dashes + 1, arguments.end());
        arguments.erase(dashes, arguments.end());
    }
    CLI::App app;
    app.allow_extras();
    app.set_help_flag();
    const CLI::Option* help = app.add_flag("--help");
    for (const OptionSpec& option : command.options) {
        if (option.value.empty()) {
            app.add_flag(option.name)->disable_flag_override();
        } else {
            app.add_option(option.name)->take_all()->type_name(option.value);
        }
    }
    // As a short option it would also claim words such as -heat(*,2).
    std::ranges::replace(arguments, std::string("-h"), std::string("--help"));
    std::ranges::reverse(arguments);  // CLI11 takes them from the back
    try {
        app.parse(arguments);
    } catch (const CLI::Error& error) {
        throw BadInput(error.what());
    }
    invocation.words = app.remaining();
    refuse_unknown_options(command, invocation.words);
    if (help->count() > 0) invocation.options["--help"];
    for (const OptionSpec& option : command.options) {
        const CLI::Option* parsed = app.get_option(option.name);
        if (parsed->count() == 0) continue;
        auto& values = invocation.options[option.name];
        if (!option.value.empty()) values = parsed->results();
        for (const std::string& value : values) check_choice(option, value);
    }
    if (!command.takes_program) {
        for (std::string& word : std::exchange(invocation.trailing, {})) {
            invocation.words.push_back(std::move(word));
        }
    }
    return invocation;
}

}  // namespace grundy::app
