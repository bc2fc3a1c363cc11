#include "law/periodic/pattern.hpp"

#include "grundy/heap/detail/repeat.hpp"
#include "law/automata/dfa.hpp"

namespace grundy::app::periodic {
namespace {

Pattern least_along(const Pattern& pattern, std::size_t index) {
    const Axis old = pattern.axes[index];
    // The last number on this axis from which `period` does not lead to the same value.
    const auto last_break = [&](std::int64_t period) {
        std::int64_t last = old.low - 1;
        Point later;
        automata::for_each_point(pattern.box(), [&](const Point& point) {
            later = point;
            later[index] += period;
            const std::int64_t rise = pattern.value(later) - pattern.value(point);
            if (rise * old.period != pattern.saltus * period) last = std::max(last, point[index]);
        });
        return last;
    };
    std::int64_t period = 1;
    while (old.period % period != 0 || last_break(period) >= old.start) ++period;
    std::vector<Axis> axes = pattern.axes;
    axes[index] = {old.low, last_break(period) + 1, period};
    const auto value = [&](const Point& point) { return pattern.value(point); };
    return Pattern::of(std::move(axes), value, pattern.saltus * period / old.period);
}

}  // namespace

Pattern Pattern::of(std::vector<Axis> axes, const std::function<std::int64_t(const Point&)>& value,
                    std::int64_t saltus) {
    Pattern pattern{std::move(axes), {}, saltus};
    automata::for_each_point(pattern.box(),
                             [&](const Point& point) { pattern.cells.push_back(value(point)); });
    return pattern;
}

automata::Extents Pattern::box() const {
    automata::Extents all;
    all.reserve(axes.size());
    for (const Axis& axis : axes) all.push_back(axis.numbers());
    return all;
}

std::optional<std::int64_t> Pattern::find(const Point& point) const {
    std::int64_t index = 0;
    std::int64_t periods = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::int64_t folded = axes[i].fold(point[i]);
        const auto [begin, end] = axes[i].numbers();
        if (folded < begin || folded >= end) return std::nullopt;
        index = index * (end - begin) + (folded - begin);
        if (saltus != 0 && axes[i].period != 0) periods += (point[i] - folded) / axes[i].period;
    }
    return cells[index] + saltus * periods;
}

Pattern Pattern::least() const {
    Pattern pattern = *this;
    for (std::size_t index = 0; index < axes.size(); ++index) {
        if (axes[index].period != 0) pattern = least_along(pattern, index);
    }
    return pattern;
}

Value Pattern::saved() const {
    Value ends = Value::list();
    for (const Axis& axis : axes) ends.push_back(Value::tuple({axis.low, axis.start, axis.period}));
    return Value::tuple({std::move(ends), Value::list({cells.begin(), cells.end()}), saltus});
}

Pattern Pattern::restored(const Value& saved) {
    Pattern pattern{{}, {}, saved.at(2).integer()};
    for (const Value& each : saved.at(0).items()) {
        pattern.axes.push_back({each.at(0).integer(), each.at(1).integer(), each.at(2).integer()});
    }
    for (const Value& cell : saved.at(1).items()) pattern.cells.push_back(cell.integer());
    return pattern;
}

std::optional<Tail> repeating_tail(const std::vector<Point>& rows, std::int64_t first,
                                   std::int64_t window) {
    OrderedSet<Point, automata::NumbersHash> distinct;
    std::vector<std::uint64_t> numbers;
    numbers.reserve(rows.size());
    for (const Point& row : rows) {
        const auto place = distinct.insert(row).first;
        numbers.push_back(place - distinct.begin());
    }
    const auto at = [&](std::uint64_t i) { return numbers[i]; };
    const auto period = detail::nearest_repeat(at, first, rows.size(), window);
    if (!period) return std::nullopt;
    const auto start = detail::least_preperiod(at, rows.size() - window - *period, *period);
    return Tail{std::max(static_cast<std::int64_t>(start), first),
                static_cast<std::int64_t>(*period)};
}

}  // namespace grundy::app::periodic
