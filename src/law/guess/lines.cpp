#include "law/guess/lines.hpp"

#include <algorithm>

#include "base/ordered.hpp"
#include "grundy/heap/detail/repeat.hpp"

namespace grundy::app::guess {

std::optional<Repeat> Line::repeat(bool may_grow) const {
    const std::int64_t length = std::ssize(values);
    if (length < min_length_for_period) return std::nullopt;
    const auto at = [&](std::uint64_t i) { return static_cast<std::uint64_t>(values[i]); };
    for (std::int64_t period = 1; period <= (length - length / 3) / 2; ++period) {
        std::int64_t saltus = 0;
        if (may_grow &&
            __builtin_sub_overflow(values.back(), values[length - 1 - period], &saltus)) {
            continue;
        }
        const auto start = static_cast<std::int64_t>(
            grundy::detail::least_preperiod(at, length - period, period, saltus));
        if (start <= length / 3) return Repeat{period, start, saltus};
    }
    return std::nullopt;
}

std::vector<Line> lines_along(const Evidence& evidence, std::size_t axis, Level last) {
    using Cells = std::vector<std::pair<std::int64_t, std::int64_t>>;
    OrderedMap<Point, Cells, PointHash> by_others;
    for (const Level level : all_levels) {
        if (level > last) break;
        const Rows& rows = evidence.rows(level);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Point point = as_point(rows.points[i]);
            const std::int64_t place = point[axis];
            by_others[without(std::move(point), axis)].emplace_back(place, rows.values[i]);
        }
    }
    std::vector<Line> lines;
    lines.reserve(by_others.size());
    for (auto entry = by_others.begin(); entry != by_others.end(); ++entry) {
        Cells& cells = entry.value();
        std::ranges::sort(cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        Line& line = lines.emplace_back(Line{entry->first, 0, {}});
        for (std::size_t begin = 0, end = 1; begin < cells.size(); begin = end++) {
            while (end < cells.size() && cells[end].first - 1 == cells[end - 1].first) ++end;
            if (end - begin <= line.values.size()) continue;
            line.first = cells[begin].first;
            line.values.clear();
            for (std::size_t i = begin; i < end; ++i) line.values.push_back(cells[i].second);
        }
    }
    return lines;
}

}  // namespace grundy::app::guess
