// A problem whose answers come from a rules file.
//
// A small test is answered by a search of CPython's moves, in batches and with a bound on its work.
// A large one is answered by the law of the ranges if there is one, and otherwise by the
// ContestSolver.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "contest/cpp_answerer.hpp"
#include "contest/oracle.hpp"
#include "contest/statement.hpp"
#include "rules/contest_client.hpp"

namespace grundy::app {

/// What `solve --json` and `solve --line` print.
struct SolutionPrinters {
    Value (*json)(const Solution&);
    std::string (*text)(const Question&, const Solution&);
};

class RulesProblem final : public Problem {
public:
    /// Throws Unknown if --method law finds none.
    RulesProblem(const ContestContext& context, Statement statement, SolutionPrinters printers);

    [[nodiscard]] const Statement& statement() const { return statement_; }
    [[nodiscard]] const ContestContext& context() const { return context_; }

    [[nodiscard]] bool is_enumerable() const override { return statement_.sampled.empty(); }
    [[nodiscard]] bool has_formula() const override { return method_.uses_law; }
    [[nodiscard]] std::int64_t work() const override { return work_; }
    bool is_valid(const Case& test) override;
    std::vector<Attempt> attempt(std::span<const Case> tests) override;
    std::optional<std::string> answer_at_length(const Case& test) override;
    std::optional<Case> draw(Random& random, const Scale& scale) override;
    [[nodiscard]] bool is_near_the_limits(const Case& test) const override;
    [[nodiscard]] Scale widest() const override;
    std::vector<std::vector<Case>> opposites(std::span<const Case> tests,
                                             std::size_t max_count) override;
    [[nodiscard]] std::string_view outcome_of(std::string_view answer) const override;
    std::string explain(const Case& test) override;
    [[nodiscard]] Value assumed() const override;
    [[nodiscard]] std::optional<Method> law_method() const override;
    [[nodiscard]] std::string why_no_law() const override { return why_no_law_; }

    /// Looks for a law, once: for `seconds`, or for longer if no search could answer `large`.
    void seek_law(const Case* large, double seconds = 15);
    /// The law that was found, proved or not.
    [[nodiscard]] const std::optional<python::StatementLaw>& law() const { return law_; }
    /// Whether a trusted law answers tests, as it does by default.
    void use_law(bool wanted) { method_.uses_law = wanted && law_method(); }
    /// Has each search visit every position, even past a winning move.
    void search_in_full() { method_.stops_early = false; }

    /// Whether a search of bounded work answers the test; and whether the fastest one does.
    bool is_small(const Case& test);
    bool is_searchable(const Case& test) { return solve(test).has_value(); }

    /// For rules/contest_client.hpp.
    [[nodiscard]] Value for_python(const Case& test) const;
    [[nodiscard]] Value for_python(std::span<const Case> tests) const;
    /// Nothing if an input cannot hold it.
    [[nodiscard]] std::optional<Case> from_python(const Value& test) const;

private:
    /// The dict that the command line of `solve` would give.
    [[nodiscard]] Value values_of(const Case& test) const;
    std::vector<python::TestAnswer> ask(std::span<const Case> tests, python::AnswerMethod method);
    std::optional<std::string> line_of(const Case& test, python::TestAnswer answer);
    std::optional<std::string> answer_by_oracle(const Case& test);
    std::string word_for(const Case& test, Outcome outcome);
    ContestSolver& oracle();
    std::optional<Solution> solve(const Case& test);
    std::optional<std::string> best_play(const Case& test);
    [[nodiscard]] bool is_huge(const Case& test) const;
    [[nodiscard]] std::optional<Integer> longest_stated() const;

    const ContestContext& context_;
    Statement statement_;
    SolutionPrinters printers_;
    std::vector<Slot> told_;
    std::unique_ptr<CppAnswerer> cpp_;  ///< in place of the Python half, if the rules are C++
    /// The keys of `solve --json` that the judge's line depends on, if they are known.
    std::optional<std::vector<std::string>> keys_;
    bool tells_outcome_only_ = false;
    python::AnswerMethod method_;
    std::optional<python::StatementLaw> law_;
    std::string why_no_law_;
    std::int64_t work_ = 0;
    std::optional<ContestSolver> oracle_;
};

}  // namespace grundy::app
