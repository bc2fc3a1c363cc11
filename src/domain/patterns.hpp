// Lists and tables of the shapes that programs tend to find hard: sorted, alternating, paths,
// stars.
#pragma once

#include "domain/test_space.hpp"

namespace grundy::app {

inline constexpr std::size_t pattern_count = 13;
inline constexpr std::size_t random_pattern = 0;

/// Fills each list and word of one test, whose lengths follow from `numbers`, by that pattern.
Pick pattern_picker(const TestSpace& space, const Case& numbers, std::size_t pattern,
                    Random& random);

/// With each innermost list or word sorted.
Datum with_sorted_rows(const Datum& value);

/// `fresh`, with the items of `old` in the places that both have.
Datum overlaid(const Datum& old, const Datum& fresh);

}  // namespace grundy::app
