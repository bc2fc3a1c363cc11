// Picks the command, and turns its errors into a message and an exit status.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/spelling.hpp"
#include "cli/command.hpp"
#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "grundy/core/budget.hpp"
#include "grundy/core/graph.hpp"

namespace grundy::app {
namespace {

ExitStatus dispatch(std::vector<std::string> arguments) {
    const std::vector<Command> commands = all_commands();
    if (arguments.size() == 2 && arguments[0] == "help") arguments = {arguments[1], "--help"};
    const std::string name = arguments.empty() ? "" : arguments[0];
    if (name.empty() || name == "--help" || name == "-h" || name == "help") {
        fmt::print(name.empty() ? stderr : stdout, "{}", general_help(commands));
        return name.empty() ? bad_input : answered;
    }
    if (name == "--version") {
        fmt::print("grundy {}\n", GRUNDY_VERSION);
        return answered;
    }
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
        std::vector<std::string> names{"--help", "--version"};
        for (const Command& known : commands) names.push_back(known.name);
        throw BadInput(fmt::format("there is no command '{}' ('grundy --help' lists them).{}", name,
                                   did_you_mean(name, names)));
    }
    arguments.erase(arguments.begin());
    const Invocation invocation = parse_invocation(*command, std::move(arguments));
    if (!invocation.has("--help")) return command->run(invocation);
    fmt::print("{}", command_help(*command));
    return answered;
}

ExitStatus complain(ExitStatus status, const char* kind, const char* message) {
    std::fflush(output_stream());
    end_if_interrupted();
    std::fprintf(stderr, "grundy: %s%s\n", kind, message);
    return status;
}

}  // namespace
}  // namespace grundy::app

int main(int argc, char** argv) {
    using namespace grundy::app;
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then one more failed write
    try {
        const ExitStatus status = dispatch({argv + 1, argv + argc});
        end_if_interrupted();
        if (std::fflush(output_stream()) == 0 && std::ferror(output_stream()) == 0) return status;
        return complain(bad_input, "cannot write the output: ", std::strerror(errno));
    } catch (const BadInput& error) {
        return complain(bad_input, "", error.what());
    } catch (const grundy::UnsolvableGame& error) {
        return complain(bad_input, "", error.what());
    } catch (const std::system_error& error) {
        return complain(bad_input, "", error.what());
    } catch (const Unknown& error) {
        return complain(unknown, "unknown: ", error.what());
    } catch (const grundy::LimitReached& error) {
        return complain(unknown, "unknown: ", error.what());
    } catch (const std::bad_alloc&) {
        return complain(unknown, "unknown: ", "the machine has run out of memory");
    } catch (const std::exception& error) {
        return complain(unknown, "a fault in grundy itself; please report it: ", error.what());
    }
}
