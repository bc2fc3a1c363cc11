// Sections of the number line (Conway, On Numbers and Games, chapter 9).
//
// A section lies just below or just above a number. A game G has two, with
//     G <= x  exactly when  x > left section,      x <= G  exactly when  x < right section.
// A number's left section is just below it and its right section just above. For any other game
// the left section is the greatest right section of a Left option, and the right section the
// least left section of a Right option. So a section is a stop together with who gets there.
#pragma once

#include "grundy/partizan/dyadic.hpp"

namespace grundy::detail {

/// A Dyadic's fixed point, plus or minus one: it never uses its last two bits.
using Section = FixedPoint;

/// Above every number; its negative is below them all.
inline constexpr Section top_section = fixed_limit + 1;

constexpr Section just_below(Dyadic x) { return x.fixed() - 1; }
constexpr Section just_above(Dyadic x) { return x.fixed() + 1; }

/// The number that `section` touches.
constexpr Dyadic stop_at(Section section) { return Dyadic::from_fixed((section + 1) >> 2 << 2); }

/// The greatest integer below `section`.
constexpr Dyadic integer_below(Section section) { return Dyadic::from_fixed(section >> 64 << 64); }

/// The earliest-born number between two sections. Requires low < high.
constexpr Dyadic simplest_between(Section low, Section high) {
    if (low < 0 && high > 0) return {};
    const bool negative = high < 0;
    const Section near = negative ? -high : low;
    const Section far = negative ? -low : high;
    FixedPoint found = (near >> 64 << 64) + fixed_one;
    for (int bits = 63; found > far; --bits) found = ((near >> bits) + 1) << bits;
    return Dyadic::from_fixed(negative ? -found : found);
}

}  // namespace grundy::detail
