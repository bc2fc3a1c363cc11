#include "contest/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "base/errors.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "contest/judge_readers.hpp"

namespace grundy::app {
namespace {

constexpr std::array<JudgeProblem, 7> founding_problems{{
    {"bash-plus", "Luogu, Bash Game-Plus", judge_bash_plus},
    {"uri-futatsu", "TTPC 2019 N", judge_uri_futatsu},
    {"prime-powers", "Codeforces 850C", judge_prime_powers,
     JudgeProblem::Checker::same_words_in_any_case},
    {"flip-duel", "Codeforces 1190C", judge_flip_duel},
    {"warrior-archer", "Codeforces 594A", judge_warrior_archer},
    {"cookies", "Codeforces 1099F", judge_cookies},
    {"paper-cut", "Codeforces 277C", judge_paper_cut, JudgeProblem::Checker::winning_cut},
}};

std::vector<std::string_view> judged_words(std::string_view text) {
    constexpr std::string_view space = " \t\n\v\f\r";
    text = without_byte_order_mark(text);
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(space); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(space, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(space, end);
    }
    return words;
}

std::optional<std::string> judged_difference(std::span<const std::string_view> expected,
                                             std::span<const std::string_view> got, bool any_case) {
    const auto same_letter = [any_case](unsigned char a, unsigned char b) {
        return any_case ? std::tolower(a) == std::tolower(b) : a == b;
    };
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (i == got.size()) {
            return fmt::format("word {}: expected '{}', but the output ends", i + 1, expected[i]);
        }
        if (!std::ranges::equal(expected[i], got[i], same_letter)) {
            return fmt::format("word {}: expected '{}', but found '{}'", i + 1, expected[i],
                               got[i].substr(0, 40));
        }
    }
    if (got.size() == expected.size()) return std::nullopt;
    return fmt::format("word {}: expected the output to end, but found '{}'", expected.size() + 1,
                       got[expected.size()].substr(0, 40));
}

}  // namespace

std::string JudgeProblem::answer(std::string_view input) const {
    JudgeScanner scanner(input);
    return solve(scanner, false);
}

std::optional<std::string> JudgeProblem::fault(std::string_view input,
                                               std::string_view output) const {
    const std::string right = answer(input);
    const std::vector<std::string_view> expected = judged_words(right);
    const std::vector<std::string_view> got = judged_words(output);
    if (checker == Checker::winning_cut && expected.size() > 1 && !got.empty() &&
        got[0] == expected[0]) {
        JudgeScanner scanner(input);
        return paper_cut_fault(scanner, std::span(got).subspan(1));
    }
    return judged_difference(expected, got, checker == Checker::same_words_in_any_case);
}

std::span<const JudgeProblem> judge_problems() { return founding_problems; }

std::string judge_problem_ids() {
    std::string ids;
    for (const JudgeProblem& problem : founding_problems) {
        ids.append(ids.empty() ? "" : ", ").append(problem.id);
    }
    return ids;
}

const JudgeProblem& find_judge_problem(std::string_view id) {
    std::string dashed(id);
    std::ranges::replace(dashed, '_', '-');
    std::vector<std::string> known;
    for (const JudgeProblem& problem : founding_problems) {
        if (problem.id == dashed) return problem;
        known.emplace_back(problem.id);
    }
    throw BadInput(fmt::format("there is no problem '{}'; the problems are {}.{}", id,
                               judge_problem_ids(), did_you_mean(dashed, known)));
}

}  // namespace grundy::app
