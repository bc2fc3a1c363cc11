// Chooses the lists, words, grids and trees to search.
//
// What makes a game slow is unknown: the length, the size of the items, or both. So sizes form a
// grid, and each is tried for as long as it and the sizes just below it have been cheap.
#pragma once

#include <set>
#include <unordered_set>

#include "domain/random.hpp"
#include "law/guess/sampler.hpp"
#include "law/structure/points.hpp"

namespace grundy::app::structure {

class Sampler final : public guess::Sampler {
public:
    explicit Sampler(const LawQuestion& question);

protected:
    std::vector<SearchedPoint> sample(guess::Level level) override;

private:
    struct Candidate {
        Case point;
        std::vector<Style> styles = {};
    };
    struct Tally {
        std::int64_t tried = 0, valid = 0;
    };
    struct Cell {
        Tally tally;
        double recent_work = 0;  ///< for one point
        bool is_used_up = false;
        int first_level = -1;
    };

    void learn_form();
    [[nodiscard]] bool rules_accept(const Form& form);
    void search_empty();
    /// Those that `sample` may never give.
    void search_smallest();
    /// One turn over the grid of sizes. False if it found nothing.
    bool search_sizes(guess::Level level);
    [[nodiscard]] bool is_open(std::size_t length, std::size_t reach) const;
    void search_cell(Cell& cell, Size size, std::int64_t count);
    [[nodiscard]] std::vector<Candidate> candidates(Cell& cell, Size size, std::int64_t count);
    [[nodiscard]] std::vector<Style> random_styles();
    /// Random lists seldom lose, so more are sought among and around those that do.
    void search_rare();
    [[nodiscard]] std::vector<Candidate> reached(Outcome outcome, std::size_t count);
    void search(std::vector<Candidate> batch, Cell& cell);
    /// Work counts moves, but rules may loop over 2^n sets to list a few. So once Python has been
    /// several times slower than the count explains, the rest of its time is work too.
    Work hidden_work(double seconds, Work counted);

    PointMaker maker_;
    Random random_{1};
    Choose choose_ = [this](std::int64_t count) { return random_.below(count); };
    bool uses_sample_ = false;
    std::vector<std::vector<Cell>> cells_;                 ///< by length and by reach
    std::vector<std::array<Tally, all_styles>> by_style_;  ///< for each span
    std::unordered_set<Case, CaseHash> seen_;
    std::set<Value> settings_;  ///< of the parameters
    double spare_seconds_ = 1;  ///< that Python may yet take, beyond what is counted

    // Of the level in hand.
    std::vector<SearchedPoint> rows_;
    Work work_left_ = 0;
};

}  // namespace grundy::app::structure
