#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/command.hpp"

namespace grundy::app {
namespace {

constexpr std::string_view starter_rules =
    R"("""Take 1 to m stones from a heap of n. Whoever cannot move loses."""

m = 3  # A parameter: m=5 on the command line replaces it.


def moves(n):
    """The arguments are the position. Yield each position that one move can leave."""
    for take in range(1, min(m, n) + 1):
        yield n - take


# Optional:
#   misere = True                     whoever cannot move wins
#   def result(n): ...                "win", "loss" or "draw" ends the game; None plays on
#   def left_moves / right_moves      in place of moves, when the players differ
#   from grundy import split, again, gain
#       yield split(a, b)             the position falls into independent parts
#       yield again(p)                the same player moves again
#       yield gain(points, p)         the mover scores
)";

ExitStatus run_new(const Invocation& invocation) {
    if (invocation.words.size() != 1 || invocation.words[0].empty()) {
        throw BadInput("new takes one NAME, as in 'grundy new stones'");
    }
    const std::string& name = invocation.words[0];
    const std::string path = name.ends_with(".py") ? name : name + ".py";
    if (!create_file(path, starter_rules)) {
        throw BadInput(path + " already exists, and is unchanged; choose another name");
    }
    fmt::print(
        "Wrote {0}. Put your rules in it, then try:\n  grundy solve {0} n=10\n"
        "  grundy table {0} n=0..40\n  grundy law {0} n=0.. m=1..\n",
        path);
    return answered;
}

}  // namespace

Command new_command() {
    return {"new", "NAME", "write a starter rules file", {}, {"grundy new stones"}, run_new};
}

}  // namespace grundy::app
