// Answers a statement's tests from C++ rules, as rules/contest_client.hpp does from Python's.
#pragma once

#include <span>
#include <vector>

#include "contest/statement.hpp"
#include "engine/bounded_search.hpp"
#include "rules/contest_client.hpp"

namespace grundy::app {

class CppAnswerer {
public:
    /// `statement` must outlive it.
    CppAnswerer(const ContestContext& context, const Statement& statement);

    /// Whether the judge's line is the score, and not a word for the outcome.
    [[nodiscard]] bool tells_score() const {
        return statement_.file.scoring && !statement_.answers_are_given;
    }
    /// The dict that the command line of `solve` would give.
    [[nodiscard]] Value values_of(const Case& test) const;
    bool is_valid(const Case& test);
    /// As python::answer_tests.
    std::vector<python::TestAnswer> answer(std::span<const Case> tests, bool checks_valid);
    /// Up to `max_count` tests that describe the position after a winning move.
    std::vector<Case> after_winning_moves(const Case& test, std::size_t max_count);

private:
    python::TestAnswer answer(const Case& test);

    const Statement& statement_;
    Player first_;
    BoundedSearch search_;
};

}  // namespace grundy::app
