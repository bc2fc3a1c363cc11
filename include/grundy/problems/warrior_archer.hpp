// The players remove points from a line until two remain; the first wants them close, the second
// far apart. Source: Codeforces 594A. See docs/problems/warrior-archer.md.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "grundy/problems/detail/radix_sort.hpp"

namespace grundy::problems::warrior_archer {

/// Remove a point at this coordinate.
struct Move {
    std::int64_t point = 0;
};

struct Solution {
    std::uint64_t distance = 0;  ///< Between the last two points.
    std::optional<Move> move;    ///< A best move; none when only two points are left.
    std::int64_t left = 0;       ///< The ends of the narrowest window of n / 2 + 1 points.
    std::int64_t right = 0;
};

/// The points may come in any order, and may coincide. Time O(n).
/// Throws std::invalid_argument unless their number is even and positive.
template <std::signed_integral Coordinate = std::int64_t>
Solution solve(std::vector<Coordinate> points) {
    if (points.empty() || points.size() % 2 != 0) {
        throw std::invalid_argument("warrior_archer needs an even, positive number of points");
    }
    std::vector<Coordinate> scratch;
    problems::detail::radix_sort(points, scratch, [](Coordinate point) { return point; });

    const std::size_t half = points.size() / 2;
    const auto width = [&](std::size_t i) {
        return static_cast<std::uint64_t>(points[i + half]) - static_cast<std::uint64_t>(points[i]);
    };
    std::size_t best = 0;
    std::uint64_t distance = width(0);
    for (std::size_t i = 1; i < half; ++i) {
        if (width(i) < distance) {
            best = i;
            distance = width(i);
        }
    }
    Solution solution{distance, std::nullopt, points[best], points[best + half]};
    // The first player has just enough moves to remove every point outside the window.
    if (half > 1) solution.move = Move{best > 0 ? points.front() : points.back()};
    return solution;
}

}  // namespace grundy::problems::warrior_archer
