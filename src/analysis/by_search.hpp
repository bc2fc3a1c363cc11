// Answers `solve` by search.
#pragma once

#include <memory>
#include <vector>

#include "analysis/rater.hpp"
#include "analysis/solution.hpp"

namespace grundy::app {

/// The games of a question, opened, with their first situation.
class OpenQuestion {
public:
    OpenQuestion(Worker& worker, const Question& question);

    [[nodiscard]] Rater& rater() { return *rater_; }
    /// `Part::game` indexes the match, in which summands of one game and parameters are merged.
    [[nodiscard]] const Situation& start() const { return start_; }
    /// The same situation, with each part's game as the index of a summand.
    [[nodiscard]] Situation by_summand(Situation situation) const;

private:
    std::vector<std::unique_ptr<Game>> games_;
    std::vector<std::size_t> summands_;
    Situation start_;
    std::optional<Rater> rater_;
};

/// The keys of `solve` for one situation: the rating, the best move, and a scoring game's totals.
Solution solve_situation(Rater& rater, const Situation& situation);

Solution solve_by_search(Worker& worker, const Question& question);

}  // namespace grundy::app
