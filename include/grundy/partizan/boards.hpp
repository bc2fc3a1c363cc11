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
#include "grundy/partizan/grid_rules.hpp"
#include "grundy/partizan/short_game.hpp"
#include "grundy/partizan/strip_search.hpp"

namespace grundy {
namespace detail {

/// Lays each region of a board on a bit grid, reusing an earlier search where it fits.
template <class Rules>
class GridGame {
public:
    /// `wins_moving_first` finds the values of regions of up to `small_region` cells.
    explicit GridGame(GameStore& store, int small_region = Rules::small_region)
        : forms_(store.forms()), small_region_(small_region) {}

    ShortGame value(std::string_view board) {
        return {forms_, sum_of(text_regions(board, Rules::letters))};
    }

    /// Whether `player` wins the sum of `board` and `rest`, moving first. On a large board this
    /// takes far less than its value would.
    bool wins_moving_first(std::string_view board, ShortGame rest, Player player) {
        std::vector<TextRegion> regions = text_regions(board, Rules::letters);
        if (regions.empty()) return rest.wins_moving_first(player);
        std::ranges::sort(regions, {},
                          [](const TextRegion& region) { return region.cells.size(); });
        const TextRegion largest = std::move(regions.back());
        regions.pop_back();
        const FormId others = forms_.add(rest.id(), sum_of(regions));
        return on_grid(largest, [&](auto& search, const auto& bits, bool negated) {
            return negated ? search.wins(bits, forms_.negate(others), opponent(player))
                           : search.wins(bits, others, player);
        });
    }

    /// How many distinct regions have been searched.
    [[nodiscard]] std::uint64_t positions() const {
        std::uint64_t count = 0;
        for (const auto& search : narrow_) count += search.searched();
        for (const auto& search : wide_) count += search.searched();
        return count;
    }

private:
    FormId sum_of(const std::vector<TextRegion>& regions) {
        FormId total = FormTable::zero;
        for (const TextRegion& region : regions) {
            const FormId part = on_grid(region, [&](auto& search, const auto& bits, bool negated) {
                const FormId value = search.values().value(bits);
                return negated ? forms_.negate(value) : value;
            });
            total = forms_.add(total, part);
        }
        return total;
    }

    /// Returns use(search, bits, whether the bits are the negative of `region`).
    template <class Use>
    auto on_grid(TextRegion region, Use use) {
        const bool tall = region.rows > region.columns;
        if (tall) region.transpose();
        const auto use_one_of = [&](auto& searches) {
            auto& search = search_for(searches, region);
            return use(search, bits_of(search.grid(), region), tall && Rules::transposing_negates);
        };
        if (BitGrid<std::uint64_t>::holds(region.rows, region.columns)) return use_one_of(narrow_);
        if (BitGrid<DoubleWord>::holds(region.rows, region.columns)) return use_one_of(wide_);
        throw ValueTooLarge("a region of the board is too large");
    }

    template <class Word>
    auto& search_for(std::deque<RegionOutcomes<Rules, Word>>& searches, const TextRegion& region) {
        const auto rows = static_cast<int>(region.rows);
        const auto columns = static_cast<int>(region.columns);
        const auto roomy = std::ranges::find_if(searches, [&](const auto& search) {
            return search.grid().rows() >= rows && search.grid().columns() >= columns;
        });
        if (roomy != searches.end()) return *roomy;
        return searches.emplace_back(forms_, BitGrid<Word>(rows, columns), small_region_);
    }

    template <class Word>
    static auto bits_of(const BitGrid<Word>& grid, const TextRegion& region) {
        BitBoard<Word, Rules::kinds> board;
        for (const TextRegion::Cell& cell : region.cells) {
            board.layers.at(Rules::letters.find(cell.letter)) |=
                grid.cell(static_cast<int>(cell.row), static_cast<int>(cell.column));
        }
        return board;
    }

    FormAlgebra& forms_;
    int small_region_;
    std::deque<RegionOutcomes<Rules, std::uint64_t>> narrow_;
    std::deque<RegionOutcomes<Rules, DoubleWord>> wide_;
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
