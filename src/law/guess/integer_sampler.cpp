#include "law/guess/integer_sampler.hpp"

#include <algorithm>
#include <cmath>
#include "base/ordered.hpp"

namespace grundy::app::guess {
namespace {

struct LevelLimits {
    Work work;
    std::int64_t rows;
};
using ByLevel = std::array<LevelLimits, all_levels.size()>;

constexpr ByLevel for_one_line{{{70'000, 400}, {600'000, 2'400}, {1'500'000, 4'000}}};
constexpr ByLevel for_one_setting{{{120'000, 2'500}, {600'000, 10'000}, {1'500'000, 25'000}}};
constexpr ByLevel for_all_settings{{{300'000, 13'000}, {500'000, 11'000}, {1'200'000, 50'000}}};
constexpr std::array<std::int64_t, 3> rows_of_a_setting{500, 1'200, 4'000};
/// Of random settings, in sides of the grid.
constexpr std::array<std::int64_t, 3> reach_of_settings{2, 4, 9};
constexpr std::array<std::int64_t, 3> reach_of_scatter{14, 28, 70};
constexpr int random_settings = 16;
constexpr std::int64_t max_grid_settings = 100;
/// The rules may take time in proportion to a number, which the count of work does not see.
constexpr std::int64_t max_extent = 100'000;
constexpr std::size_t max_thin_rows = 150;
constexpr std::int64_t thin_box_extent = 14;

double volume(const Point& offsets) {
    double product = 1;
    for (const std::int64_t offset : offsets) product *= static_cast<double>(std::abs(offset) + 1);
    return product;
}

}  // namespace

IntegerSampler::IntegerSampler(LawQuestion given)
    : Sampler(std::move(given)), domain_(question().spans, question().fixed) {
    const std::vector<Span>& spans = question().spans;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if (question().rules().is_parameter(spans[i].name)) outer_.push_back(i);
    }
    has_only_parameters_ = outer_.size() == spans.size();
    if (has_only_parameters_) outer_.clear();
    inner_count_ = spans.size() - outer_.size();
}

bool IntegerSampler::is_thin() {
    level(Level::fit);
    if (is_complete() || searched().size() >= max_thin_rows) return false;
    level(Level::far);
    return searched().size() < max_thin_rows;
}

std::vector<SearchedPoint> IntegerSampler::sample(Level level) {
    if (level == Level::fit && search_everything()) return std::exchange(found_, {});
    const auto index = static_cast<std::size_t>(level);
    const std::vector<Point> chosen = settings(level);
    LevelLimits limits = (question().spans.size() == 1 ? for_one_line : for_one_setting).at(index);
    if (!outer_.empty()) {
        const LevelLimits& total = for_all_settings.at(index);
        limits = {total.work / std::ssize(chosen),
                  std::min(total.rows / std::ssize(chosen), rows_of_a_setting.at(index))};
    }
    // A box of many names is too narrow to show how they compare.
    const bool scatters = inner_count_ >= 3;
    for (const Point& setting : chosen) {
        const std::size_t before = found_.size();
        Allowance left{limits.work, scatters ? limits.rows / 2 : limits.rows};
        search_boxes(setting, left);
        const bool is_tiny = found_.size() - before < 40 && left.rows > 0 && outer_.empty() &&
                             searched().size() < max_thin_rows;
        const Allowance half{limits.work / 2, limits.rows / 2};
        if (is_tiny) {
            search_thin_boxes(setting, left);
        } else if (scatters) {
            search_scattered(setting, reach_of_scatter.at(index), half);
        } else if (has_only_parameters_) {
            search_ever_farther(8, half.work, {half.work, 300});
        } else if (outer_.empty() && level == Level::far) {
            search_ever_farther(largest_extent_, 2'000, {half.work, 100});
        }
    }
    return std::exchange(found_, {});
}

std::vector<Point> IntegerSampler::settings(Level level) {
    const Point free(question().spans.size(), IntegerDomain::any_offset);
    if (outer_.empty()) return {free};
    constexpr std::array<std::int64_t, 5> sides{30, 7, 4, 3, 2};
    const std::int64_t side = sides.at(std::min(outer_.size(), sides.size()) - 1);
    OrderedSet<Point, PointHash> chosen;
    Point offsets = free;
    for (std::int64_t code = 0; level == Level::fit && code < max_grid_settings; ++code) {
        std::int64_t digits = code;
        for (auto place = outer_.rbegin(); place != outer_.rend(); ++place, digits /= side) {
            offsets[*place] = digits % side;
        }
        chosen.insert(offsets);
    }
    const std::int64_t reach = std::clamp<std::int64_t>(side, 6, 10) *
                               reach_of_settings.at(static_cast<std::size_t>(level));
    for (int i = 0; i < random_settings; ++i) {
        for (const std::size_t place : outer_) {
            const std::int64_t tenth = random_.below(10);
            offsets[place] = tenth == 0 ? 0 : random_.below(tenth < 3 ? side : reach);
        }
        chosen.insert(offsets);
    }
    return chosen.values_container();
}

bool IntegerSampler::search_everything() {
    const LevelLimits& most = for_one_setting.back();
    const std::optional<std::vector<Point>> points = domain_.all_points(most.rows);
    if (!points) return false;
    Allowance left{most.work, most.rows};
    if (search(*points, most.work, left)) {
        set_complete();
        return true;
    }
    found_.clear();
    seen_.clear();
    return false;
}

void IntegerSampler::search_boxes(const Point& setting, Allowance& left) {
    // Of several names, some work is kept for thin boxes.
    const Work max_work = inner_count_ > 1 && outer_.empty() ? left.work / 4 : left.work;
    const auto growth = static_cast<std::int64_t>(inner_count_ == 1 ? 1 : 2 * inner_count_);
    std::int64_t invalid_left = 3 * left.rows;
    std::int64_t count_before = -1;
    for (std::int64_t extent = 2; extent < max_extent && left.rows > 0 && invalid_left > 0;) {
        std::vector<Point> fresh;
        std::int64_t count = 0;
        domain_.for_each_point(setting, extent, [&](const Point& point) {
            ++count;
            if (!seen_.contains(point)) fresh.push_back(point);
            return std::ssize(fresh) < left.rows;
        });
        const std::int64_t rows_before = left.rows;
        largest_extent_ = std::max(largest_extent_, extent);
        if (!search(fresh, max_work, left)) return;
        invalid_left -= std::ssize(fresh) - (rows_before - left.rows);
        if (std::ssize(fresh) == rows_before) continue;  // the box may have more
        if (count == count_before && (count > 0 || extent > 200)) return;
        count_before = count;
        extent += 1 + extent / growth;
    }
}

/// Where a square board is too large, a long narrow one may not be.
void IntegerSampler::search_thin_boxes(const Point& setting, Allowance& left) {
    if (inner_count_ == 1 || inner_count_ > 3) return;
    std::vector<Point> points;
    domain_.for_each_point(setting, thin_box_extent, [&](const Point& point) {
        if (!seen_.contains(point)) points.push_back(point);
        return true;
    });
    std::ranges::stable_sort(points, {}, volume);
    const Work max_work = left.work / 8;
    std::vector<Point> too_large;
    for (const Point& point : points) {
        const auto is_within = [&](const Point& smaller) {
            return std::ranges::equal(smaller, point, std::less_equal());
        };
        if (left.work <= 0) return;
        if (std::ranges::any_of(too_large, is_within)) continue;
        if (!search({&point, 1}, max_work, left)) too_large.push_back(point);
    }
}

/// Names of unlike sizes, and often two that are nearly equal.
void IntegerSampler::search_scattered(const Point& setting, std::int64_t top, Allowance left) {
    OrderedSet<Point, PointHash> points;
    for (std::int64_t i = 0; i < left.rows; ++i) {
        const std::int64_t extent = top / 2 + top * i / (2 * left.rows);
        Point offsets = setting;
        for (std::int64_t place = 0; place < std::ssize(offsets); ++place) {
            if (setting[place] != IntegerDomain::any_offset) continue;
            offsets[place] = random_.below(random_.chance(0.3) ? extent / 3 + 1 : extent);
            if (place > 0 && random_.chance(0.2)) {
                offsets[place] = std::abs(offsets[random_.below(place)] + random_.between(-2, 2));
            }
        }
        const std::optional<Point> point = domain_.point_at(offsets);
        if (point && !seen_.contains(*point)) points.insert(*point);
    }
    search(points.values_container(), left.work / 4, left, 3);
}

void IntegerSampler::search_ever_farther(std::int64_t extent, Work max_work, Allowance left) {
    OrderedSet<Point, PointHash> points;
    const std::int64_t last = has_only_parameters_ ? 10 * max_extent : max_extent;
    for (std::int64_t i = 0; i < left.rows && extent < last; ++i, extent += 1 + extent / 25) {
        Point offsets(question().spans.size());
        for (std::int64_t& offset : offsets) offset = random_.below(extent);
        const std::optional<Point> point = domain_.point_at(offsets);
        if (point && !seen_.contains(*point)) points.insert(*point);
    }
    search(points.values_container(), max_work, left);
}

std::vector<Point> IntegerSampler::points_beyond(std::size_t count) {
    level(Level::far);
    if (is_complete() || is_thin()) return {};
    Point extents(question().spans.size(), 1);
    const Point origin = as_point(searched()[0].point);
    for (const SearchedPoint& row : searched()) {
        for (std::size_t i = 0; i < extents.size(); ++i) {
            const std::int64_t distance = std::abs(row.point[i].integer().clamped() - origin[i]);
            extents[i] = std::clamp(distance, extents[i], max_extent / 3);
        }
    }
    std::vector<Point> all_offsets(count, extents);
    for (Point& offsets : all_offsets) {
        for (std::int64_t& offset : offsets) {
            offset = random_.below(random_.choice<std::int64_t>({3, 12, offset, 3 * offset}));
        }
    }
    std::ranges::stable_sort(all_offsets, {}, volume);
    OrderedSet<Point, PointHash> points;
    for (const Point& offsets : all_offsets) {
        const std::optional<Point> point = domain_.point_at(offsets);
        if (point && !seen_.contains(*point)) points.insert(*point);
    }
    return points.values_container();
}

void IntegerSampler::search_beyond(const std::vector<Point>& points) {
    Allowance left{600'000, std::ssize(points)};
    search(points, 200'000, left, 3);
    for (SearchedPoint& row : std::exchange(found_, {})) add_searched(std::move(row));
}

bool IntegerSampler::search(std::span<const Point> points, Work max_work, Allowance& left,
                            std::size_t max_too_large) {
    if (points.empty()) return true;
    if (left.work <= 0) return false;
    const LawQuestion& asked = question();
    Value::Items values;
    values.reserve(points.size());
    for (const Point& point : points) values.push_back(asked.values_at(as_case(point)));
    const Oracle::Query query{asked.first, asked.outcome_only, std::min(max_work, left.work)};
    std::vector<Oracle::Row> rows =
        asked.oracle().evaluate_all(values, query, left.work, max_too_large);
    bool has_all = rows.size() == points.size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        left.work -= rows[i].work;
        if (rows[i].status == Oracle::Row::Status::too_large) {
            has_all = false;
            continue;
        }
        seen_.insert(points[i]);
        if (rows[i].status == Oracle::Row::Status::invalid) continue;
        found_.push_back({as_case(points[i]), std::move(rows[i].evaluation)});
        --left.rows;
    }
    return has_all;
}

}  // namespace grundy::app::guess
