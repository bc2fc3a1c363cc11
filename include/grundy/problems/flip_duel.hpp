// Set k adjacent cards all to 0 or all to 1; whoever leaves the whole row equal wins, and endless
// play is a draw. Source: Codeforces 1190C. See docs/problems/flip-duel.md.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "grundy/core/outcome.hpp"

namespace grundy::problems::flip_duel {

/// Set the k cards from `start` (counted from 0) to `digit`.
struct Move {
    std::size_t start = 0;
    char digit = '0';
};

struct Solution {
    Outcome outcome = Outcome::loss;  ///< For the first player.
    std::optional<Move> move;         ///< A move that wins or holds the draw; none in a loss.
};

namespace detail {

inline constexpr std::size_t nowhere = std::string_view::npos;

constexpr char other(char digit) { return digit == '0' ? '1' : '0'; }

/// A window set to `digit` that covers every card showing the other one.
inline std::optional<Move> winning_move(std::string_view cards, std::size_t k, char digit) {
    const std::size_t first = cards.find(other(digit));
    if (first == nowhere) return Move{0, digit};
    if (cards.rfind(other(digit)) - first >= k) return std::nullopt;
    return Move{std::min(first, cards.size() - k), digit};
}

/// A window set to `digit` after which neither digit fits in one window. Requires that neither
/// does now.
inline std::optional<Move> drawing_move(std::string_view cards, std::size_t k, char digit) {
    const char rest = other(digit);
    const std::size_t first_same = cards.find(digit);
    const std::size_t last_same = cards.rfind(digit);
    const std::size_t first_rest = cards.find(rest);
    const std::size_t last_rest = cards.rfind(rest);
    std::size_t before = nowhere;  // The nearest card showing `rest` on each side of the window.
    std::size_t after = 0;
    for (std::size_t start = 0, end = k; end <= cards.size(); ++start, ++end) {
        if (start > 0 && cards[start - 1] == rest) before = start - 1;
        if (after < end) after = cards.find(rest, end);
        const std::size_t first = before != nowhere ? first_rest : after;
        const std::size_t last = after != nowhere ? last_rest : before;
        const bool same_outside = first_same < start || last_same >= end;
        if (same_outside && last - first >= k) return Move{start, digit};
    }
    return std::nullopt;
}

}  // namespace detail

/// Time O(n). Throws std::invalid_argument unless `cards` is 0s and 1s and 1 <= k <= cards.size().
inline Solution solve(std::string_view cards, std::size_t k) {
    const auto digits = std::ranges::count(cards, '0') + std::ranges::count(cards, '1');
    if (k < 1 || k > cards.size() || static_cast<std::size_t>(digits) != cards.size()) {
        throw std::invalid_argument("flip_duel needs n cards, each 0 or 1, and 1 <= k <= n");
    }
    // Repeating a move hands the same row back, so a win comes on a player's first move or never.
    for (const char digit : {'0', '1'}) {
        if (const auto move = detail::winning_move(cards, k, digit)) return {Outcome::win, move};
    }
    for (const char digit : {'0', '1'}) {
        if (const auto move = detail::drawing_move(cards, k, digit)) return {Outcome::draw, move};
    }
    return {};
}

}  // namespace grundy::problems::flip_duel
