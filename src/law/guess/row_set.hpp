// A set of rows of a table, one bit each.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

namespace grundy::app::guess {

class RowSet {
public:
    static constexpr std::size_t words = 24;
    static constexpr std::size_t max_rows = 64 * words;

    /// Those of the first `rows` at which `holds`. Requires at most `max_rows`.
    template <class Holds>
    static RowSet where(std::size_t rows, const Holds& holds) {
        assert(rows <= max_rows);
        RowSet set;
        for (std::size_t begin = 0; begin < rows; begin += 64) {
            std::uint64_t word = 0;
            for (std::size_t i = begin; i < std::min(begin + 64, rows); ++i) {
                word |= static_cast<std::uint64_t>(holds(i)) << (i - begin);
            }
            set.bits_[begin / 64] = word;
        }
        return set;
    }
    static RowSet first(std::size_t rows) {
        return where(rows, [](std::size_t) { return true; });
    }

    void insert(std::size_t row) { bits_[row / 64] |= std::uint64_t{1} << (row % 64); }

    [[nodiscard]] bool has(std::size_t row) const { return (bits_[row / 64] >> row % 64 & 1) != 0; }
    /// Rows 64 * i to 64 * i + 63.
    [[nodiscard]] std::uint64_t word(std::size_t i) const { return bits_[i]; }
    [[nodiscard]] bool empty() const { return *this == RowSet(); }
    [[nodiscard]] int size() const { return common(*this); }
    /// The size of the intersection.
    [[nodiscard]] int common(const RowSet& other) const;
    [[nodiscard]] bool is_within(const RowSet& other) const {
        for (std::size_t i = 0; i < words; ++i) {
            if ((bits_[i] & ~other.bits_[i]) != 0) return false;
        }
        return true;
    }
    [[nodiscard]] std::uint64_t hash() const;

    friend RowSet operator&(RowSet a, const RowSet& b) {
        for (std::size_t i = 0; i < words; ++i) a.bits_[i] &= b.bits_[i];
        return a;
    }
    friend RowSet operator|(RowSet a, const RowSet& b) {
        for (std::size_t i = 0; i < words; ++i) a.bits_[i] |= b.bits_[i];
        return a;
    }
    friend RowSet operator-(RowSet a, const RowSet& b) {
        for (std::size_t i = 0; i < words; ++i) a.bits_[i] &= ~b.bits_[i];
        return a;
    }
    bool operator==(const RowSet&) const = default;

private:
    std::array<std::uint64_t, words> bits_{};
};

}  // namespace grundy::app::guess
