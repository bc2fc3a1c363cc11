// Chooses the points of a domain of integers. A setting is one choice of the parameters.
#pragma once

#include <unordered_set>

#include "domain/random.hpp"
#include "law/guess/integer_domain.hpp"
#include "law/guess/sampler.hpp"

namespace grundy::app::guess {

/// The first level has a grid of small settings, and every level has random larger ones. At each it
/// searches boxes that grow, so that the lines of the table are unbroken, and scattered points.
class IntegerSampler : public Sampler {
public:
    explicit IntegerSampler(LawQuestion question);

    /// Whether only a few starts are small enough to search. If the first level has few, it
    /// searches the others to find out.
    bool is_thin();

    /// Points that have not been searched, with each name small, middling or up to a few times as
    /// far out as it has been; the smallest first. It searches every level.
    std::vector<Point> points_beyond(std::size_t count);
    /// Searches them in turn, with a little work, and adds them to `searched`.
    void search_beyond(const std::vector<Point>& points);

private:
    /// What is left for one setting or one level.
    struct Allowance {
        Work work;
        std::int64_t rows;
    };

    std::vector<SearchedPoint> sample(Level level) override;
    std::vector<Point> settings(Level level);
    bool search_everything();
    void search_boxes(const Point& setting, Allowance& left);
    void search_thin_boxes(const Point& setting, Allowance& left);
    void search_scattered(const Point& setting, std::int64_t top, Allowance left);
    void search_ever_farther(std::int64_t extent, Work max_work, Allowance left);
    /// False if it stopped before the last: for lack of work, or after that many were too large.
    bool search(std::span<const Point> points, Work max_work, Allowance& left,
                std::size_t max_too_large = 1);

    IntegerDomain domain_;
    /// The places of the parameters, unless all names are parameters.
    std::vector<std::size_t> outer_;
    std::size_t inner_count_;
    bool has_only_parameters_;
    Random random_{1};
    std::unordered_set<Point, PointHash> seen_;
    std::vector<SearchedPoint> found_;  ///< of the level that is being searched
    std::int64_t largest_extent_ = 0;
};

}  // namespace grundy::app::guess
