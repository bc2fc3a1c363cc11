// Values of Domineering, Clobber and Toads and Frogs positions.
//
//     GameStore store;
//     Domineering domineering(store);
//     to_string(domineering.value("...|..."));  // "{2|-1/2}"
//
// In a board '|' separates rows. `value` throws NotationError unless the board is a rectangle of
// the game's letters, and ValueTooLarge if a region is too large for the search. It visits each
// shape that can arise once, and remembers them for later calls.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>

#include "grundy/partizan/board_text.hpp"
#include "grundy/partizan/region_search.hpp"
#include "grundy/partizan/short_game.hpp"
#include "grundy/partizan/strip_search.hpp"

namespace grundy {
namespace detail {

struct DomineeringRules {
    static constexpr std::string_view letters = ".#";
    static constexpr std::size_t kinds = 1;
    static constexpr bool transposing_negates = true;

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
};

struct ClobberRules {
    static constexpr std::string_view letters = "xo.";
    static constexpr std::size_t kinds = 2;
    static constexpr bool transposing_negates = false;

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
};

/// Lays each region of a board on a bit grid, reusing an earlier search where it fits.
template <class Rules>
class GridGame {
public:
    explicit GridGame(GameStore& store) : forms_(store.forms()) {}

    ShortGame value(std::string_view board) {
        FormId total = FormTable::zero;
        for (TextRegion& region : text_regions(board, Rules::letters)) {
            const bool tall = region.rows > region.columns;
            if (tall) region.transpose();
            FormId part = value_on(narrow_, region);
            if (part == no_form) part = value_on(wide_, region);
            if (part == no_form) throw ValueTooLarge("a region of the board is too large");
            total =
                forms_.add(total, tall && Rules::transposing_negates ? forms_.negate(part) : part);
        }
        return {forms_, total};
    }

    /// How many distinct regions have been searched.
    [[nodiscard]] std::uint64_t positions() const {
        std::uint64_t count = 0;
        for (const auto& search : narrow_) count += search.searched();
        for (const auto& search : wide_) count += search.searched();
        return count;
    }

private:
    template <class Word>
    FormId value_on(std::deque<RegionSearch<Rules, Word>>& searches, const TextRegion& region) {
        if (!BitGrid<Word>::holds(region.rows, region.columns)) return no_form;
        const auto rows = static_cast<int>(region.rows);
        const auto columns = static_cast<int>(region.columns);
        const auto roomy = std::ranges::find_if(searches, [&](const auto& search) {
            return search.grid().rows() >= rows && search.grid().columns() >= columns;
        });
        auto& search = roomy != searches.end()
                           ? *roomy
                           : searches.emplace_back(forms_, BitGrid<Word>(rows, columns));
        BitBoard<Word, Rules::kinds> board;
        for (const TextRegion::Cell& cell : region.cells) {
            board.layers.at(Rules::letters.find(cell.letter)) |=
                search.grid().cell(static_cast<int>(cell.row), static_cast<int>(cell.column));
        }
        return search.value(board);
    }

    FormAlgebra& forms_;
    std::deque<RegionSearch<Rules, std::uint64_t>> narrow_;
    std::deque<RegionSearch<Rules, DoubleWord>> wide_;
};

}  // namespace detail

/// '.' is free and '#' is blocked; Left plays vertically. A region of r by c cells, r <= c, needs
/// r * (c + 1) <= 128.
class Domineering : public detail::GridGame<detail::DomineeringRules> {
public:
    using GridGame::GridGame;
};

/// 'x' is Left's stone, 'o' is Right's and '.' is empty. Regions are limited as in Domineering.
class Clobber : public detail::GridGame<detail::ClobberRules> {
public:
    using GridGame::GridGame;
};

/// 't' is Left's and moves right, 'f' is Right's and moves left, and '.' is empty. Each row is a
/// strip of its own, of at most 64 cells.
class ToadsAndFrogs {
public:
    explicit ToadsAndFrogs(GameStore& store) : forms_(store.forms()), search_(forms_) {}

    ShortGame value(std::string_view board) {
        const std::size_t width = detail::board_width(board, "tf.");
        if (width > 64) throw ValueTooLarge("a strip is too long: the limit is 64 cells");
        detail::FormId total = detail::FormTable::zero;
        for (std::size_t begin = 0; begin < board.size(); begin += width + 1) {
            detail::StripSearch::Strip strip;
            for (std::size_t i = 0; i < width; ++i) {
                const char cell = board[begin + i];
                auto& set = cell == 't' ? strip.toads : cell == 'f' ? strip.frogs : strip.empty;
                set |= std::uint64_t{1} << i;
            }
            total = forms_.add(total, search_.value(strip));
        }
        return {forms_, total};
    }

    /// How many distinct stretches have been searched.
    [[nodiscard]] std::uint64_t positions() const { return search_.searched(); }

private:
    detail::FormAlgebra& forms_;
    detail::StripSearch search_;
};

}  // namespace grundy
