// Sets of cells of a small rectangle, as bits of one word.
//
// Cell (row, column) is bit row * stride + column. The stride exceeds the width, so that shifts by
// 1 and by the stride find neighbours without wrapping round. For 2 rows of 3:
//
//      0  1  2  .
//      4  5  6
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "grundy/partizan/dyadic.hpp"

namespace grundy::detail {

constexpr std::uint64_t reversed_bits(std::uint64_t word) {
    word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    word = (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
    word = (word >> 8 & 0x00FF00FF00FF00FF) | (word & 0x00FF00FF00FF00FF) << 8;
    word = (word >> 16 & 0x0000FFFF0000FFFF) | (word & 0x0000FFFF0000FFFF) << 16;
    return word >> 32 | word << 32;
}
constexpr DoubleWord reversed_bits(DoubleWord word) {
    return DoubleWord{reversed_bits(static_cast<std::uint64_t>(word))} << 64 |
           reversed_bits(static_cast<std::uint64_t>(word >> 64));
}

constexpr int count_bits(std::uint64_t word) { return std::popcount(word); }
constexpr int count_bits(DoubleWord word) {
    return count_bits(static_cast<std::uint64_t>(word)) +
           count_bits(static_cast<std::uint64_t>(word >> 64));
}

template <class Word>
constexpr Word lowest_bit(Word word) {
    return word & (~word + 1);
}

template <class Word>
class BitGrid {
public:
    static constexpr bool holds(std::size_t rows, std::size_t columns) {
        return rows * (columns + 1) <= 8 * sizeof(Word) && columns + 1 < 8 * sizeof(Word);
    }

    /// Requires holds(rows, columns).
    BitGrid(int rows, int columns) : rows_(rows), stride_(columns + 1) {}

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int columns() const { return stride_ - 1; }
    [[nodiscard]] int stride() const { return stride_; }
    [[nodiscard]] Word cell(int row, int column) const {
        return Word{1} << (row * stride_ + column);
    }

    [[nodiscard]] Word neighbours(Word cells) const {
        return cells << 1 | cells >> 1 | cells << stride_ | cells >> stride_;
    }

    /// The cells of `cells` that are connected to `seed`.
    [[nodiscard]] Word region(Word cells, Word seed) const {
        for (Word last = 0; last != seed;) {
            last = seed;
            // A carry runs along a row of cells in one step.
            seed |= (neighbours(seed) | ((cells + seed) ^ cells)) & cells;
        }
        return seed;
    }

    [[nodiscard]] Word upside_down(Word cells) const {
        const Word first_row = (Word{1} << stride_) - 1;
        Word image = 0;
        for (int row = 0; row < rows_; ++row, cells >>= stride_) {
            image = image << stride_ | (cells & first_row);
        }
        return image;
    }

    /// The first row and the first column of `cells`, if they would fit the grid transposed.
    [[nodiscard]] std::optional<std::array<int, 2>> corner_to_transpose(Word cells) const {
        const int top = trailing_zeros(cells) / stride_;
        int height = 0;
        Word shadow = 0;
        for (cells >>= top * stride_; cells != 0; cells >>= stride_, ++height) {
            shadow |= cells & ((Word{1} << stride_) - 1);
        }
        const int left = trailing_zeros(shadow);
        if (height > columns() || shadow >> left >> rows_ != 0) return std::nullopt;
        return std::array{top, left};
    }

    /// `cells` with `corner` moved to bit 0, and rows and columns exchanged.
    [[nodiscard]] Word transposed(Word cells, std::array<int, 2> corner) const {
        Word image = 0;
        cells >>= corner[0] * stride_ + corner[1];
        for (int row = 0; cells != 0; ++row, cells >>= stride_) {
            for (Word line = cells & ((Word{1} << stride_) - 1); line != 0; line &= line - 1) {
                image |= cell(trailing_zeros(line), row);
            }
        }
        return image;
    }

private:
    int rows_;
    int stride_;
};

}  // namespace grundy::detail
