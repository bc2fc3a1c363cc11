// The seven founding problems in their judges' formats.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace grundy::app {

class JudgeScanner;

struct JudgeProblem {
    /// How a judge tells whether an output is right.
    enum class Checker : std::uint8_t { same_words, same_words_in_any_case, winning_cut };

    std::string_view id;  ///< As typed, such as "bash-plus".
    std::string_view source;
    /// Reads the whole input and returns the judge's output. With `explain`, indented lines follow
    /// each answer. Throws BadInput, which names the line.
    std::string (*solve)(JudgeScanner& input, bool explain);
    Checker checker = Checker::same_words;

    /// The judge's output for this input. Throws BadInput.
    [[nodiscard]] std::string answer(std::string_view input) const;

    /// What is wrong with `output` for this input, or nothing if a judge would accept it.
    /// Throws BadInput only if `input` is bad.
    [[nodiscard]] std::optional<std::string> fault(std::string_view input,
                                                   std::string_view output) const;
};

std::span<const JudgeProblem> judge_problems();

/// Their ids, separated by commas.
std::string judge_problem_ids();

/// Accepts `_` for `-`, as in the names of the rules files. Throws BadInput, listing the problems.
const JudgeProblem& find_judge_problem(std::string_view id);

}  // namespace grundy::app
