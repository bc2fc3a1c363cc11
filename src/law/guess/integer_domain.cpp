#include "law/guess/integer_domain.hpp"

#include <algorithm>

namespace grundy::app::guess {
namespace {

constexpr std::int64_t near_zero = 100;
constexpr std::int64_t max_magnitude = std::int64_t{1} << 61;

}  // namespace

IntegerDomain::IntegerDomain(std::vector<Span> spans, Value fixed)
    : spans_(std::move(spans)), values_(std::move(fixed)) {}

std::int64_t IntegerDomain::Range::at(std::int64_t offset) const {
    offset %= size();
    const std::int64_t both_ways = std::min(below, above);
    if (offset <= 2 * both_ways) return origin + (offset % 2 == 1 ? offset / 2 + 1 : -offset / 2);
    return above > below ? origin + (offset - both_ways) : origin - (offset - both_ways);
}

IntegerDomain::Range IntegerDomain::range_of(const Point& before) {
    const Span& span = spans_[before.size()];
    if ((span.low && !span.low->is_constant()) || (span.high && !span.high->is_constant())) {
        for (std::size_t i = 0; i < before.size(); ++i) values_.set(spans_[i].name, before[i]);
    }
    const auto [least, greatest] = span.ends(values_);
    const std::int64_t low = std::max(least.value_or(-max_magnitude).clamped(), -max_magnitude);
    const std::int64_t high = std::min(greatest.value_or(max_magnitude).clamped(), max_magnitude);
    if (low > high) return {0, -1, 0};
    std::int64_t origin = low;
    if (low < -near_zero) origin = high <= near_zero ? high : 0;
    return {origin, origin - low, high - origin};
}

bool IntegerDomain::extend(Point& point, const Point& offsets, std::int64_t extent,
                           const std::function<bool(const Point&)>& visit) {
    if (point.size() == spans_.size()) return visit(point);
    const Range range = range_of(point);
    const std::int64_t given = offsets[point.size()];
    const std::int64_t count = std::min(given == any_offset ? extent : 1, range.size());
    bool goes_on = true;
    for (std::int64_t offset = 0; offset < count && goes_on; ++offset) {
        point.push_back(range.at(given == any_offset ? offset : given));
        goes_on = extend(point, offsets, extent, visit);
        point.pop_back();
    }
    return goes_on;
}

void IntegerDomain::for_each_point(const Point& offsets, std::int64_t extent,
                                   const std::function<bool(const Point&)>& visit) {
    Point point;
    extend(point, offsets, extent, visit);
}

std::optional<Point> IntegerDomain::point_at(const Point& offsets) {
    std::optional<Point> found;
    for_each_point(offsets, 1, [&](const Point& point) {
        found = point;
        return false;
    });
    return found;
}

std::optional<std::vector<Point>> IntegerDomain::all_points(std::int64_t most) {
    std::vector<Point> points(1);
    for (const Span& span : spans_) {
        std::vector<Point> longer;
        for (const Point& point : points) {
            const Range range = range_of(point);
            if (range.size() >= most - std::ssize(longer)) return std::nullopt;
            // A range that was cut to 64 bits has more points than it shows.
            const auto [low, high] = span.ends(values_);
            if (!low || !high || abs(*low) > max_magnitude || abs(*high) > max_magnitude) {
                return std::nullopt;
            }
            for (std::int64_t offset = 0; offset < range.size(); ++offset) {
                longer.push_back(point);
                longer.back().push_back(range.at(offset));
            }
        }
        points = std::move(longer);
    }
    return points;
}

}  // namespace grundy::app::guess
