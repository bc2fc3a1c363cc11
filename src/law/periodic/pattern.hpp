// Tables that go on for ever by repeating.
//
// `repeating_tail` finds the period of a table of rows, proved or guessed. It is the search of
// grundy/heap/detail/repeat.hpp, which the heap games of grundy/heap/period.hpp use too.
#pragma once

#include <functional>
#include <optional>

#include "law/automata/points.hpp"

namespace grundy::app::periodic {

using automata::Point;

/// Numbers from `low` that repeat with `period` from `start` on; with period 0 they end there.
struct Axis {
    std::int64_t low = 0, start = 0, period = 0;

    /// Those that stand for all the rest.
    [[nodiscard]] automata::Extent numbers() const { return {low, start + period}; }

    template <class Number>
    [[nodiscard]] Number fold(const Number& number) const {
        return number < start || period == 0 ? number : start + (number - start) % period;
    }
};

struct Pattern {
    std::vector<Axis> axes;
    /// For the points of `box`, in the order of a dictionary.
    std::vector<std::int64_t> cells;
    /// What each period adds. It is 0 unless only one axis repeats.
    std::int64_t saltus = 0;

    static Pattern of(std::vector<Axis> axes,
                      const std::function<std::int64_t(const Point&)>& value,
                      std::int64_t saltus = 0);

    [[nodiscard]] automata::Extents box() const;
    /// Nothing outside the axes.
    [[nodiscard]] std::optional<std::int64_t> find(const Point& point) const;
    /// Requires a point on the axes.
    [[nodiscard]] std::int64_t value(const Point& point) const { return find(point).value(); }
    /// The same values, with the least period and then the least start on each axis.
    [[nodiscard]] Pattern least() const;

    /// As a plain value, and back.
    [[nodiscard]] Value saved() const;
    static Pattern restored(const Value& saved);
};

/// rows[i] = rows[i + period] for each i >= start that has both.
struct Tail {
    std::int64_t start = 0, period = 0;

    bool operator==(const Tail&) const = default;
};

/// The least period at which the last `window` rows occur before, though not before row `first`;
/// and the least start for that period, which is not below `first`. Expected time O(size).
std::optional<Tail> repeating_tail(const std::vector<Point>& rows, std::int64_t first,
                                   std::int64_t window);

}  // namespace grundy::app::periodic
