// The moves of Domineering and Clobber on a bit grid.
#pragma once

#include <cstddef>
#include <string_view>

#include "grundy/partizan/region_outcomes.hpp"

namespace grundy::detail {

struct DomineeringRules {
    static constexpr std::string_view letters = ".#";
    static constexpr std::size_t kinds = 1;
    static constexpr bool transposing_negates = true;
    static constexpr int small_region = 12;

    template <class Word, class Visit>
    static void for_each_option(const BitGrid<Word>& grid, const BitBoard<Word, 1>& board,
                                Player player, Visit visit) {
        const Word free = board.layers[0];
        const int step = player == Player::left ? grid.stride() : 1;
        for (Word ends = free & free >> step; ends != 0; ends &= ends - 1) {
            const Word end = lowest_bit(ends);
            visit({{free ^ end ^ end << step}});
        }
    }

    // A player can make at most the moves that fit on the board, and at least those that fit on
    // cells which the opponent cannot cover.
    template <class Word>
    static BoardEstimate estimate(const BitGrid<Word>& grid, const BitBoard<Word, 1>& board) {
        const Word free = board.layers[0];
        const int down = grid.stride();
        const int left_most = dominoes(free, down);
        const int right_most = dominoes(free, 1);
        const int left_safe = dominoes(free & ~(free << 1 | free >> 1), down);
        const int right_safe = dominoes(free & ~(free << down | free >> down), 1);
        return {(left_safe - right_most) * fixed_one, (left_most - right_safe) * fixed_one,
                2 * (left_most + left_safe - right_most - right_safe)};
    }

    /// How many dominoes fit on `cells`, each covering bits `step` apart.
    template <class Word>
    static int dominoes(Word cells, int step) {
        Word placed = 0;
        for (Word ends = cells & cells >> step; ends != 0;) {
            const Word firsts = ends & ~(ends << step);
            placed |= firsts;
            ends &= ~(firsts | firsts << step);
        }
        return count_bits(placed);
    }
};

struct ClobberRules {
    static constexpr std::string_view letters = "xo.";
    static constexpr std::size_t kinds = 2;
    static constexpr bool transposing_negates = false;
    static constexpr int small_region = 6;

    template <class Word, class Visit>
    static void for_each_option(const BitGrid<Word>& grid, const BitBoard<Word, 2>& board,
                                Player player, Visit visit) {
        const std::size_t own = player == Player::left ? 0 : 1;
        for (Word stones = board.layers[own]; stones != 0; stones &= stones - 1) {
            const Word from = lowest_bit(stones);
            Word targets = grid.neighbours(from) & board.layers[1 - own];
            for (; targets != 0; targets &= targets - 1) {
                BitBoard<Word, 2> after = board;
                after.layers[own] ^= from | lowest_bit(targets);
                after.layers[1 - own] ^= lowest_bit(targets);
                visit(after);
            }
        }
    }

    // Every position is infinitesimal, so it can move a section only to the stop's other side.
    template <class Word>
    static BoardEstimate estimate(const BitGrid<Word>& /*grid*/,
                                  const BitBoard<Word, 2>& /*board*/) {
        return {-2, 2, 0};
    }
};

}  // namespace grundy::detail
