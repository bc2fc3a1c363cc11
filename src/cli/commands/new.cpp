#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/command.hpp"
#include "rules/cpp/cpp_rules.hpp"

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

constexpr std::string_view starter_cpp_rules = R"(#include <grundy/rules.hpp>

// Take 1 to m stones from a heap of n. Whoever cannot move loses.
struct Stones {
    long long m = 3;  // A parameter: m=5 on the command line replaces it.

    struct Position {
        long long n;  // A field with a default need not be given on the command line.
    };

    // Visit each position that one move can leave.
    void for_each_option(const Position& p, auto&& visit) const {
        for (long long take = 1; take <= m && take <= p.n; ++take) visit(Position{p.n - take});
    }
};

// The struct, all the fields of its position, and its parameters.
GRUNDY_RULES(Stones, (n), (m));

// Optional:
//   bool misere = true;                               whoever cannot move wins
//   grundy::Result result(const Position&) const      win, loss or draw ends the game; none plays on
//   for_each_option(p, grundy::Player mover, visit)   when the players differ
//   visit(grundy::split(a, b))                        the position falls into independent parts
//   visit(grundy::again(p))                           the same player moves again
//   visit(grundy::gain(points, p))                    the mover scores
)";

ExitStatus run_new(const Invocation& invocation) {
    if (invocation.words.size() != 1 || invocation.words[0].empty()) {
        throw BadInput("new takes one NAME, as in 'grundy new stones'");
    }
    const std::string& name = invocation.words[0];
    const bool cpp = names_cpp_rules(name);
    const std::string path = cpp || name.ends_with(".py") ? name : name + ".py";
    if (!create_file(path, cpp ? starter_cpp_rules : starter_rules)) {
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
    return {"new",
            "NAME",
            "write a starter rules file, in Python or C++",
            {},
            {"grundy new stones", "grundy new stones.cpp"},
            run_new};
}

}  // namespace grundy::app
