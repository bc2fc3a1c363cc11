#include <fmt/core.h>

#include "base/errors.hpp"
#include "cli/command.hpp"

namespace grundy::app {
namespace {

constexpr std::string_view manual_head = R"(.SH NAME
grundy \- solve two-player games from their rules
.SH SYNOPSIS
.B grundy
.I COMMAND
\&...
.SH DESCRIPTION
A game is a few lines of Python: the arguments of its function
.B moves
are the position, and it yields each position that one move can leave.
.B grundy new NAME
writes one to start from. A rules file is a program, and runs with your rights.
.PP
.I GAME
is a rules file, a built-in game, an octal code such as 0.77, or a subtraction game such as
subtract:1,3,4. Values are Python literals with exact arithmetic, such as n=1e9+7.
Ranges are written n=1..9, or n=1.. with no end.
.SH COMMANDS
)";

constexpr std::string_view manual_tail = R"(.SH EXIT STATUS
0 answered; 1 a check failed; 2 bad input; 3 unknown: a limit was reached, or no law or proof was
found.
.SH ENVIRONMENT
.TP
.B GRUNDY_PYTHON
The Python that runs rules files.
.TP
.B GRUNDY_CACHE
The folder of compiled rules and laws; by default ~/.cache/grundy. It is safe to delete.
.TP
.B CXX
The compiler for rules.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual, in share/doc/grundy under the prefix of the install.
)";

std::string roff_line(const std::string& text) {
    std::string line = "\\&";
    for (const char letter : text) {
        if (letter == '-' || letter == '\\') line += '\\';
        line += letter == '\'' ? "\\(aq" : std::string(1, letter == '\\' ? 'e' : letter);
    }
    return line + "\n";
}

ExitStatus run_man(const Invocation& invocation) {
    if (!invocation.words.empty()) throw BadInput("man takes no '" + invocation.words[0] + "'");
    std::string page =
        fmt::format(".TH GRUNDY 1 \"\" \"grundy {}\"\n{}", GRUNDY_VERSION, manual_head);
    for (const Command& command : all_commands()) {
        page += ".SS\n" + roff_line("grundy " + command.name + " " + command.usage) +
                roff_line(command.summary);
        for (const OptionSpec& option : command.options) {
            page +=
                ".TP\n.B\n" + roff_line(option.name + " " + option.value) + roff_line(option.help);
        }
        page += ".PP\n.EX\n";
        for (const std::string& example : command.examples) page += roff_line(example);
        page += ".EE\n";
    }
    fmt::print("{}{}", page, manual_tail);
    return answered;
}

}  // namespace

Command man_command() {
    return {"man", "", "print the man page", {}, {"grundy man > grundy.1"}, run_man};
}

}  // namespace grundy::app
