// A contestant's program: building it from its source, running it on tests, and naming its failure.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/compiler.hpp"
#include "base/errors.hpp"
#include "contest/problem.hpp"

namespace grundy::app {

inline constexpr double default_run_seconds = 2;

class DoesNotCompile : public BadInput {
public:
    using BadInput::BadInput;
};

/// The path of the executable, in the scratch folder.
std::string compile_program(const ContestContext& context, const std::string& source,
                            const CommandWords& flags);

/// A .cpp file is compiled, a .py file is given to Python, and anything else is run as it is.
CommandWords command_for(const ContestContext& context, CommandWords words);

/// The words of a command, by a shell's rules for quotes, with nothing expanded. Nothing if a quote
/// is not closed.
std::optional<CommandWords> split_command(std::string_view text);

struct Failure {
    enum class Kind : std::uint8_t { differs, crashed, timeout };

    Kind kind = Kind::differs;
    std::string name;  ///< for people
    SolvedTests tests;
    std::string input, expected, got, errors;
    std::optional<std::size_t> wrong_test;  ///< an index, if that can be told
};

/// Runs one program on a problem's tests.
struct Trial {
    /// How the program fails on the input that holds these tests, if it does. It gets `share` of
    /// the time limit.
    [[nodiscard]] std::optional<Failure> run(std::span<const SolvedTest> tests,
                                             double share = 1) const;

    const ContestContext& context;
    Problem& problem;
    CommandWords command;
    double seconds = default_run_seconds;
    bool exact = false;
};

}  // namespace grundy::app
