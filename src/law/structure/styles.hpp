// Ways to fill a list: the orders that judges promise, and the patterns at which games turn.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace grundy::app::structure {

/// Gives one of 0..count-1.
using Choose = std::function<std::int64_t(std::int64_t count)>;
using Offsets = std::vector<std::int64_t>;

enum class Style : std::uint8_t {
    plain,
    two_values,
    sparse,
    raised,
    one_parity,
    long_runs,
    alternating,
    doubled,
    palindrome,
    ascending,
    descending,
    distinct,
    increasing,
    decreasing,
    permutation,
    parents,  ///< item i is at most i
    // For rows of integers.
    ascending_rows,
    increasing_rows,
    tree,  ///< pairs that join 0..count
};
constexpr std::size_t flat_styles = static_cast<std::size_t>(Style::ascending_rows);
constexpr std::size_t all_styles = static_cast<std::size_t>(Style::tree) + 1;

/// `rows` times `width` offsets from 0, mostly below `reach`. Styles that need more go past it.
Offsets styled(Style style, std::int64_t rows, std::int64_t width, std::int64_t reach,
               const Choose& choose);

void shuffle(Offsets& items, const Choose& choose);

}  // namespace grundy::app::structure
