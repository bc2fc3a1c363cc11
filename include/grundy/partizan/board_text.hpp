// Boards written as text, with '|' between rows, and their connected regions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grundy/partizan/scanner.hpp"

namespace grundy::detail {

/// Returns the width of `board`. Throws NotationError, naming the row, unless it is a rectangle
/// of `letters`.
inline std::size_t board_width(std::string_view board, std::string_view letters) {
    const std::size_t width = std::min(board.find('|'), board.size());
    for (std::size_t begin = 0, row = 1; begin <= board.size(); begin += width + 1, ++row) {
        const std::string_view line = board.substr(begin, board.find('|', begin) - begin);
        if (const std::size_t at = line.find_first_not_of(letters); at != std::string_view::npos) {
            throw NotationError("row " + std::to_string(row) + " has a cell that is none of " +
                                    std::string(letters),
                                begin + at);
        }
        if (line.size() != width) {
            throw NotationError("row " + std::to_string(row) + " has length " +
                                    std::to_string(line.size()) + ", but row 1 has " +
                                    std::to_string(width),
                                begin);
        }
    }
    return width;
}

/// Connected cells, counted from the corner of the least rectangle that holds them.
struct TextRegion {
    struct Cell {
        std::size_t row;
        std::size_t column;
        char letter;
    };

    std::vector<Cell> cells;
    std::size_t rows = 0;
    std::size_t columns = 0;

    void crop() {
        const std::size_t top = std::ranges::min(cells, {}, &Cell::row).row;
        const std::size_t left = std::ranges::min(cells, {}, &Cell::column).column;
        for (Cell& cell : cells) cell = {cell.row - top, cell.column - left, cell.letter};
        rows = std::ranges::max(cells, {}, &Cell::row).row + 1;
        columns = std::ranges::max(cells, {}, &Cell::column).column + 1;
    }

    void transpose() {
        for (Cell& cell : cells) std::swap(cell.row, cell.column);
        std::swap(rows, columns);
    }
};

/// The regions of `board`, whose cells are `letters`; the last letter belongs to no region.
inline std::vector<TextRegion> text_regions(std::string_view board, std::string_view letters) {
    const std::size_t stride = board_width(board, letters) + 1;
    std::string rest(board);
    std::vector<TextRegion> regions;
    for (std::size_t seed = 0; seed < rest.size(); ++seed) {
        TextRegion region;
        for (std::vector<std::size_t> pending{seed}; !pending.empty();) {
            const std::size_t at = pending.back();  // a step off the board wraps to a huge index
            pending.pop_back();
            if (at >= rest.size() || rest[at] == '|' || rest[at] == letters.back()) continue;
            region.cells.push_back({at / stride, at % stride, std::exchange(rest[at], '|')});
            pending.insert(pending.end(), {at - 1, at + 1, at - stride, at + stride});
        }
        if (region.cells.empty()) continue;
        region.crop();
        regions.push_back(std::move(region));
    }
    return regions;
}

}  // namespace grundy::detail
