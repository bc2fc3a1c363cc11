// Ways to write natural numbers as digits, most significant first.
//
// A numeration also knows how to total a linear form digit by digit, which is all that the automata
// for addition and comparison need.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/integer.hpp"

namespace grundy::app::automata {

using Digit = std::uint32_t;
using Digits = std::vector<Digit>;

/// A running total: its value if no digit follows, and its value with the weights one place down.
struct Total {
    std::int64_t value = 0;
    std::int64_t lower = 0;
};

/// Each number has one spelling, up to leading zeros: the greedy one.
class Numeration {
public:
    /// Ordinary positional notation.
    static constexpr Numeration base(Digit radix) { return {radix, false}; }
    /// Ostrowski's, for the continued fraction [1; a, a, a, ...]. The weights are 1, a + 1, and
    /// then a times the last plus the one before. Only 0 may follow the digit a. Requires a >= 1.
    static constexpr Numeration ostrowski(Digit a) { return {a + 1, true}; }

    /// The digits are 0 to radix - 1.
    [[nodiscard]] constexpr Digit radix() const { return radix_; }
    [[nodiscard]] constexpr bool is_base() const { return !is_ostrowski_; }
    /// The name to show to people.
    [[nodiscard]] std::string name() const;

    /// The weights of the lowest `length` places, lowest first.
    [[nodiscard]] std::vector<Integer> weights(std::size_t length) const;
    /// Whether only 0 may stand just after this digit.
    [[nodiscard]] bool needs_zero_after(Digit digit) const {
        return is_ostrowski_ && digit + 1 == radix_;
    }

    /// The total after one more place, whose digit may be any integer.
    [[nodiscard]] Total extend(Total total, std::int64_t digit) const;
    /// True only if `total` exceeds `bound` now and after any further places. `pull` is the sum of
    /// the magnitudes of the linear form's negative coefficients.
    [[nodiscard]] bool stays_above(Total total, std::int64_t pull, std::int64_t bound) const;

    /// How many numbers have at most `length` digits.
    [[nodiscard]] Integer count(std::size_t length) const { return weights(length + 1).back(); }
    /// How many digits `number` has; 0 has none.
    [[nodiscard]] std::size_t length(const Integer& number) const;
    /// The spelling of `number`, padded to `length`. Requires 0 <= number < count(length).
    [[nodiscard]] Digits digits(Integer number, std::size_t length) const;
    /// The number that `digits` spell.
    [[nodiscard]] Integer value(const Digits& digits) const;

    bool operator==(const Numeration&) const = default;
    bool operator<(const Numeration& other) const {
        return radix_ != other.radix_ ? radix_ < other.radix_ : is_base() && !other.is_base();
    }

private:
    constexpr Numeration(Digit radix, bool is_ostrowski)
        : radix_(radix), is_ostrowski_(is_ostrowski) {}
    /// Requires the weights of at least the lowest place.
    [[nodiscard]] Integer next_weight(const std::vector<Integer>& weights) const;

    Digit radix_;
    bool is_ostrowski_;
};

constexpr Numeration binary = Numeration::base(2);
/// Sums of Fibonacci numbers 1, 2, 3, 5, ... of which no two are neighbours.
constexpr Numeration zeckendorf = Numeration::ostrowski(1);

}  // namespace grundy::app::automata
