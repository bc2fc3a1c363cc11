#include "contest/founding_problem.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "contest/founding_limits.hpp"
#include "contest/judge.hpp"
#include "contest/judge_scanner.hpp"
#include "rules/contest_client.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_founding_tests = 100'000;

TestSpace space_of(Worker& worker, const FoundingLimits& limits) {
    Names names;
    InputFormat format = parse_input_format(worker, limits.format, "--problem", names);
    std::vector<Range> ranges;
    for (const Value& row : python::parse_ranges(worker, std::nullopt, limits.ranges)) {
        ranges.push_back(Range::parsed(row, names));
    }
    return {std::move(names), std::move(format), std::move(ranges), 1};
}

std::string without_last_break(std::string text) {
    while (text.ends_with('\n')) text.pop_back();
    return text;
}

class FoundingProblem final : public Problem {
public:
    FoundingProblem(Worker& worker, const JudgeProblem& judge, FoundingLimits limits)
        : Problem(space_of(worker, limits), {1, max_founding_tests, true}),
          judge_(judge),
          limits_(std::move(limits)) {}

    [[nodiscard]] bool has_formula() const override { return true; }

    bool is_valid(const Case& test) override {
        return limits_.is_valid == nullptr || limits_.is_valid({space().names(), test});
    }

    std::vector<Attempt> attempt(std::span<const Case> tests) override {
        std::vector<Attempt> attempts(tests.size());
        for (std::size_t i = 0; i < tests.size(); ++i) {
            attempts[i].is_valid = is_valid(tests[i]);
            if (attempts[i].is_valid) attempts[i].answer = answer_at_length(tests[i]);
        }
        return attempts;
    }

    std::optional<std::string> answer_at_length(const Case& test) override {
        return without_last_break(judge_.answer(input_of(test)));
    }

    Case repaired(Case test, Random& random) override {
        NamedTest named{space().names(), std::move(test)};
        limits_.repair(named, random);
        return std::move(named.values);
    }

    [[nodiscard]] std::string_view outcome_of(std::string_view answer) const override {
        return answer.substr(0, limits_.is_scored ? 0 : answer.find('\n'));
    }

    std::string explain(const Case& test) override {
        const std::string input = input_of(test);
        JudgeScanner scanner{std::string_view(input)};
        return without_last_break(judge_.solve(scanner, true));
    }

    [[nodiscard]] std::optional<Mismatch> check(const std::string& input,
                                                const std::string& expected, const std::string& got,
                                                bool exact) const override {
        std::optional<Mismatch> mismatch = Problem::check(input, expected, got, exact);
        if (!mismatch || judge_.checker != JudgeProblem::Checker::winning_cut) return mismatch;
        std::string output = got;
        for (char& letter : output) {
            if (!exact)
                letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        }
        const std::optional<std::string> fault = judge_.fault(input, output);
        if (!fault) return std::nullopt;
        return Mismatch{0, *fault};
    }

private:
    [[nodiscard]] std::string input_of(const Case& test) const {
        return space().format().write(std::array{&test});
    }

    const JudgeProblem& judge_;
    FoundingLimits limits_;
};

}  // namespace

std::unique_ptr<Problem> open_founding_problem(Worker& worker, std::string_view id) {
    const JudgeProblem& judge = find_judge_problem(id);
    return std::make_unique<FoundingProblem>(worker, judge, founding_limits(judge.id));
}

}  // namespace grundy::app
