// One reader and explainer for each founding problem, as JudgeProblem::solve describes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "contest/judge_scanner.hpp"

namespace grundy::app {

std::string judge_bash_plus(JudgeScanner& input, bool explain);
std::string judge_uri_futatsu(JudgeScanner& input, bool explain);
std::string judge_prime_powers(JudgeScanner& input, bool explain);
std::string judge_flip_duel(JudgeScanner& input, bool explain);
std::string judge_warrior_archer(JudgeScanner& input, bool explain);
std::string judge_cookies(JudgeScanner& input, bool explain);
std::string judge_paper_cut(JudgeScanner& input, bool explain);

/// What is wrong with the words of a cut, for a paper-cut input that the first player wins.
std::optional<std::string> paper_cut_fault(JudgeScanner& input,
                                           std::span<const std::string_view> words);

/// The room to reserve for `count` items that the input promises but may not hold.
constexpr std::size_t room_for(std::int64_t count) {
    return static_cast<std::size_t>(std::min<std::int64_t>(count, 1 << 20));
}

/// The indented lines of an explanation that list like things, of which it shows only the first.
class ExplainedList {
public:
    /// `describe()` gives the text, and is called only if that will be shown.
    template <class Describe>
    void add(Describe describe) {
        if (++count_ <= shown) text_ += "    " + describe() + '\n';
    }

    [[nodiscard]] std::string text() const {
        if (count_ <= shown) return text_;
        return text_ + "    and " + std::to_string(count_ - shown) + " more\n";
    }

private:
    static constexpr std::size_t shown = 20;

    std::string text_;
    std::size_t count_ = 0;
};

}  // namespace grundy::app
