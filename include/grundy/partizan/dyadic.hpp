// Dyadic rationals, the numbers among short games. Every operation is exact or throws.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace grundy {

/// Thrown when a partizan value, or a step towards it, is too large, too fine or too deep.
class ValueTooLarge : public std::range_error {
public:
    using std::range_error::range_error;
};

namespace detail {

/// A number times 2^64.
__extension__ using FixedPoint = __int128;
__extension__ using DoubleWord = unsigned __int128;

inline constexpr FixedPoint fixed_one = FixedPoint{1} << 64;
inline constexpr FixedPoint fixed_limit = FixedPoint{1} << 126;

constexpr int trailing_zeros(std::uint64_t word) { return std::countr_zero(word); }
constexpr int trailing_zeros(DoubleWord word) {
    const auto low = static_cast<std::uint64_t>(word);
    return low != 0 ? std::countr_zero(low)
                    : 64 + std::countr_zero(static_cast<std::uint64_t>(word >> 64));
}

}  // namespace detail

/// A fraction of magnitude below 2^62 whose denominator is a power of two, at most 2^62.
/// Operations take O(1) and throw ValueTooLarge if the result is not such a fraction.
class Dyadic {
public:
    static constexpr int max_exponent = 62;

    constexpr Dyadic() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): every integer is a dyadic rational.
    constexpr Dyadic(std::int64_t integer) : fixed_(checked(integer * detail::fixed_one)) {}

    /// numerator / 2^exponent. Requires exponent >= 0.
    static constexpr Dyadic fraction(detail::FixedPoint numerator, int exponent) {
        if (numerator == 0) return {};
        for (; exponent > 0 && numerator % 2 == 0; --exponent) numerator /= 2;
        if (exponent > max_exponent) too_fine();
        const detail::FixedPoint unit = detail::fixed_one >> exponent;
        const detail::FixedPoint limit = detail::fixed_limit / unit;
        if (numerator >= limit || numerator <= -limit) too_large();
        return from_fixed(numerator * unit);
    }

    /// The number whose product with 2^64 is `fixed`, and the reverse.
    static constexpr Dyadic from_fixed(detail::FixedPoint fixed) {
        Dyadic result;
        result.fixed_ = checked(fixed);
        return result;
    }
    [[nodiscard]] constexpr detail::FixedPoint fixed() const { return fixed_; }

    /// In lowest terms the number is numerator() / 2^exponent().
    [[nodiscard]] constexpr int exponent() const {
        return 64 - std::countr_zero(static_cast<std::uint64_t>(fixed_));
    }
    [[nodiscard]] constexpr detail::FixedPoint numerator() const {
        return fixed_ >> (64 - exponent());
    }
    [[nodiscard]] constexpr bool is_integer() const { return exponent() == 0; }
    [[nodiscard]] constexpr std::int64_t floor() const {
        return static_cast<std::int64_t>(fixed_ >> 64);
    }
    [[nodiscard]] constexpr Dyadic half() const { return from_fixed(fixed_ / 2); }
    /// The nearest double.
    [[nodiscard]] constexpr double approximate() const {
        return static_cast<double>(fixed_) / static_cast<double>(detail::fixed_one);
    }

    friend constexpr Dyadic operator-(Dyadic x) { return from_fixed(-x.fixed_); }
    friend constexpr Dyadic operator+(Dyadic x, Dyadic y) {
        return from_fixed(x.fixed_ + y.fixed_);
    }
    friend constexpr Dyadic operator-(Dyadic x, Dyadic y) {
        return from_fixed(x.fixed_ - y.fixed_);
    }
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the implied 0 for a pointer.
    friend constexpr std::strong_ordering operator<=>(const Dyadic&, const Dyadic&) = default;

private:
    [[noreturn]] static void too_large() {
        throw ValueTooLarge("a number is too large: the limit is 2^62");
    }
    [[noreturn]] static void too_fine() {
        throw ValueTooLarge("a denominator is too large: the limit is 2^62");
    }
    static constexpr detail::FixedPoint checked(detail::FixedPoint fixed) {
        if (fixed >= detail::fixed_limit || fixed <= -detail::fixed_limit) too_large();
        if ((fixed & 3) != 0) too_fine();
        return fixed;
    }

    detail::FixedPoint fixed_ = 0;
};

/// "-7" or "5/8".
inline std::string to_string(Dyadic number) {
    std::string text;
    detail::FixedPoint rest = (number < 0 ? -number : number).numerator();
    for (; rest > 0 || text.empty(); rest /= 10) text += static_cast<char>('0' + rest % 10);
    if (number < 0) text += '-';
    std::ranges::reverse(text);
    if (number.is_integer()) return text;
    return text + '/' + std::to_string(std::uint64_t{1} << number.exponent());
}

}  // namespace grundy
