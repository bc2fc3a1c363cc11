// Take 1 to m of n items, or pass; after a pass the next k turns cannot be passes. The last item
// wins. Source: Luogu, "Bash Game-Plus". See docs/problems/bash-plus.md.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>

namespace grundy::problems::bash_plus {

struct Move {
    std::int64_t take = 0;  ///< 0 is a pass.
};

struct Solution {
    bool first_wins = false;
    std::optional<Move> move;  ///< A winning move, when the first player has one.
};

/// The period (m + 1) * floor(k / 2) + 1 of the losing heaps, or nothing if it exceeds 2^63 - 1.
/// Requires m >= 1 and k >= 2.
constexpr std::optional<std::int64_t> period(std::int64_t m, std::int64_t k) {
    std::uint64_t span = 0;
    if (__builtin_mul_overflow(static_cast<std::uint64_t>(m) + 1, k / 2, &span) ||
        span >= static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max())) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(span) + 1;
}

/// Solves the game in which nobody may pass. Time O(1).
/// Throws std::invalid_argument unless n >= 0 and m >= 1.
constexpr Solution solve_without_passes(std::int64_t n, std::int64_t m) {
    if (n < 0 || m < 1) throw std::invalid_argument("bash_plus needs n >= 0 and m >= 1");
    const std::int64_t excess = n <= m ? n : n % (m + 1);
    if (excess == 0) return {};
    return {true, Move{excess}};
}

/// Solves the game with passes. Time O(1).
/// Throws std::invalid_argument unless n >= 0, m >= 1 and k >= 1.
constexpr Solution solve(std::int64_t n, std::int64_t m, std::int64_t k) {
    if (n < 0 || m < 1 || k < 1) {
        throw std::invalid_argument("bash_plus needs n >= 0, m >= 1 and k >= 1");
    }
    if (n <= m) return solve_without_passes(n, m);
    // With k = 1 every take leaves the opponent free to pass, and so a win.
    if (k == 1) return {true, Move{0}};

    // Within a period the losing heaps are 0, m + 2, 2m + 3, ...: take down to the nearest one.
    // Only m + 1 is too far above its own, and it is saved by a pass.
    const std::optional<std::int64_t> length = period(m, k);
    const std::int64_t rest = length ? n % *length : n;
    if (rest <= m) return solve_without_passes(rest, m);
    if (rest == m + 1) return {true, Move{0}};
    return solve_without_passes(rest - 1, m);
}

}  // namespace grundy::problems::bash_plus
