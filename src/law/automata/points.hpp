// The points of a box of small integers.
#pragma once

#include <cstdint>
#include <vector>

#include "term/evaluation.hpp"

namespace grundy::app::automata {

using Point = std::vector<std::int64_t>;

/// begin, begin + 1, ..., end - 1.
struct Extent {
    std::int64_t begin = 0, end = 0;
};
using Extents = std::vector<Extent>;

inline Integer point_count(const Extents& axes) {
    Integer count = 1;
    for (const Extent& axis : axes) count *= axis.end > axis.begin ? axis.end - axis.begin : 0;
    return count;
}

/// Throws Undefined.
inline Integer at_point(const IntegerFunction& function, const Point& point) {
    if (std::int64_t value = 0; function.small(point.data(), value)) return value;
    return function(std::vector<Integer>(point.begin(), point.end()));
}

inline Bindings named_point(const std::vector<std::string>& names,
                            std::span<const std::int64_t> point) {
    Bindings named;
    for (std::size_t i = 0; i < names.size(); ++i) named.emplace(names[i], point[i]);
    return named;
}

/// In the order of a dictionary.
template <class Visit>
void for_each_point(const Extents& axes, const Visit& visit) {
    if (point_count(axes) == 0) return;
    Point point;
    point.reserve(axes.size());
    for (const Extent& axis : axes) point.push_back(axis.begin);
    for (;;) {
        visit(static_cast<const Point&>(point));
        std::size_t place = axes.size();
        for (; place > 0 && ++point[place - 1] == axes[place - 1].end; --place) {
            point[place - 1] = axes[place - 1].begin;
        }
        if (place == 0) return;
    }
}

}  // namespace grundy::app::automata
