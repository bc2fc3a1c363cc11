// The points of a domain of integers, by how far each name is from the beginning of its range.
#pragma once

#include "domain/span.hpp"
#include "law/guess/table.hpp"

namespace grundy::app::guess {

/// A range begins at its low end. If that is far below zero, it begins at its high end, or else at
/// zero, and goes both ways. An offset past the end of a range goes round it.
class IntegerDomain {
public:
    /// In place of an offset: each of the first few.
    static constexpr std::int64_t any_offset = -1;

    /// The ends of the spans may use the names of the dict `fixed`.
    IntegerDomain(std::vector<Span> spans, Value fixed);

    /// Visits the points with these offsets, where `any_offset` is each below `extent`, until
    /// `visit` returns false.
    void for_each_point(const Point& offsets, std::int64_t extent,
                        const std::function<bool(const Point&)>& visit);
    /// Nothing if some range is empty there.
    std::optional<Point> point_at(const Point& offsets);
    /// Nothing if they are `most` or more, or if that many lead to empty ranges.
    std::optional<std::vector<Point>> all_points(std::int64_t most);

private:
    /// `below` values lie under `origin`, and `above` over it; `below` is -1 if it is empty.
    struct Range {
        std::int64_t origin = 0, below = 0, above = 0;

        [[nodiscard]] std::int64_t size() const { return below + above + 1; }
        [[nodiscard]] std::int64_t at(std::int64_t offset) const;
    };
    /// Given the values of the names before it.
    Range range_of(const Point& before);
    bool extend(Point& point, const Point& offsets, std::int64_t extent,
                const std::function<bool(const Point&)>& visit);

    std::vector<Span> spans_;
    Value values_;
};

}  // namespace grundy::app::guess
