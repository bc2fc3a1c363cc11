// Games that are a number plus ups plus a nimber. They are held as three figures, however tall
// their trees are (Siegel, Combinatorial Game Theory, section II.1).
#pragma once

#include <cstdint>
#include <cstdlib>

#include "grundy/core/nimber.hpp"
#include "grundy/partizan/dyadic.hpp"

namespace grundy {

/// The game number + ups * up + *star.
struct NumberUpStar {
    /// Bounds the magnitude of `ups` and of `star`.
    static constexpr std::int64_t limit = std::int64_t{1} << 60;

    Dyadic number;
    std::int64_t ups = 0;
    Nimber star = 0;

    friend bool operator==(const NumberUpStar&, const NumberUpStar&) = default;
    friend NumberUpStar operator-(const NumberUpStar& g) { return {-g.number, -g.ups, g.star}; }
    friend NumberUpStar operator+(const NumberUpStar& g, const NumberUpStar& h) {
        return {g.number + h.number, g.ups + h.ups, g.star ^ h.star};
    }
};

namespace detail {

/// Whether ups * up + *star >= 0. A single up outweighs every nimber but star.
constexpr bool is_nonnegative(std::int64_t ups, Nimber star) {
    return ups >= 2 || (ups == 1 && star != 1) || (ups == 0 && star == 0);
}

/// The height of the canonical form of `game`.
inline std::uint64_t birthday_of(const NumberUpStar& game) {
    const Dyadic size = game.number < 0 ? -game.number : game.number;
    const auto days =
        static_cast<std::uint64_t>(size.floor() + (size.is_integer() ? 0 : 1 + size.exponent()));
    if (game.ups == 0) return days + game.star;
    // Each move that removes an up adds a star, and the last one leaves a nimber.
    const auto ups = static_cast<std::uint64_t>(std::abs(game.ups));
    const Nimber last = game.star ^ (ups & 1U);
    return days + ups + (last == 0 ? 1 : last);
}

}  // namespace detail
}  // namespace grundy
