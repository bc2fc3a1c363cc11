// Nim multiplication, which makes the nimbers below 2^64 a field with xor as its addition
// (Conway, On Numbers and Games, chapter 6).
//
// For F = 2^(2^k) the nimbers below F are a field, F times a smaller nimber is their ordinary
// product, and F * F = F + F/2. So a nimber of 2b bits is high * F + low over the field of b bits.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "grundy/core/nimber.hpp"

namespace grundy {

namespace detail {

/// Logarithms in the field of 16-bit nimbers.
class NimLogarithms {
public:
    static const NimLogarithms& get() {
        static const NimLogarithms tables;
        return tables;
    }

    /// a * b * (2^15)^Tops.
    template <unsigned Tops = 0>
    [[nodiscard]] Nimber product(Nimber a, Nimber b) const {
        const Nimber power = power_[std::size_t{log_[a]} + log_[b] + Tops * log_of_top];
        return a == 0 || b == 0 ? 0 : power;
    }

    [[nodiscard]] Nimber inverse(Nimber a) const { return power_[order - log_[a]]; }

private:
    static constexpr std::size_t order = 65535;
    // This generator's cube is 2^15, which keeps the table of powers short.
    static constexpr Nimber generator = 10279;
    static constexpr std::size_t log_of_top = 3;

    static constexpr Nimber by_definition(Nimber a, Nimber b, unsigned bits) {
        if (a < 2 || b < 2) return a * b;
        const unsigned half = bits / 2;
        const Nimber mask = (Nimber{1} << half) - 1;
        const Nimber low = by_definition(a & mask, b & mask, half);
        const Nimber high = by_definition(a >> half, b >> half, half);
        const Nimber both = by_definition((a ^ a >> half) & mask, (b ^ b >> half) & mask, half);
        return (both ^ low) << half ^ low ^ by_definition(high, Nimber{1} << (half - 1), half);
    }

    NimLogarithms() : log_(order + 1), power_(2 * order + 2 * log_of_top) {
        static_assert(by_definition(by_definition(generator, generator, 16), generator, 16) ==
                      1U << 15);
        std::array<Nimber, 512> times_generator{};  // of each low byte, then of each high byte
        for (Nimber byte = 0; byte < 256; ++byte) {
            times_generator[byte] = by_definition(byte, generator, 16);
            times_generator[256 + byte] = by_definition(byte << 8, generator, 16);
        }
        Nimber power = 1;
        for (std::size_t log = 0; log < power_.size(); ++log) {
            power_[log] = static_cast<std::uint16_t>(power);
            log_[power] = static_cast<std::uint16_t>(log % order);
            power = times_generator[power & 255] ^ times_generator[256 + (power >> 8)];
        }
    }

    std::vector<std::uint16_t> log_;
    std::vector<std::uint16_t> power_;
};

/// a * b * 2^31, for nimbers of 32 bits. The last factor only shifts the half products' logarithms.
inline Nimber product_times_top_bit(const NimLogarithms& logs, Nimber a, Nimber b) {
    const Nimber a_halves = (a ^ a >> 16) & 0xffff;
    const Nimber b_halves = (b ^ b >> 16) & 0xffff;
    return (logs.product<1>(a_halves, b_halves) ^ logs.product<2>(a >> 16, b >> 16)) << 16 ^
           logs.product<2>(a_halves, b_halves) ^ logs.product<2>(a & 0xffff, b & 0xffff);
}

/// The product of nimbers of `Bits` bits, from Karatsuba's three half products.
template <unsigned Bits>
inline Nimber tower_product(const NimLogarithms& logs, Nimber a, Nimber b) {
    if constexpr (Bits == 16) {
        return logs.product(a, b);
    } else {
        constexpr unsigned half = Bits / 2;
        constexpr Nimber mask = (Nimber{1} << half) - 1;
        const Nimber low = tower_product<half>(logs, a & mask, b & mask);
        const Nimber both =
            tower_product<half>(logs, (a ^ a >> half) & mask, (b ^ b >> half) & mask);
        const Nimber high = half == 16 ? logs.product<1>(a >> half, b >> half)
                                       : product_times_top_bit(logs, a >> half, b >> half);
        return (both ^ low) << half ^ low ^ high;
    }
}

/// The conjugate a + high, divided by the product of the two, which lies in the smaller field.
template <unsigned Bits>
Nimber tower_inverse(const NimLogarithms& logs, Nimber a) {
    if constexpr (Bits == 16) {
        return logs.inverse(a);
    } else {
        const Nimber conjugate = a ^ a >> (Bits / 2);
        const Nimber norm = tower_product<Bits>(logs, a, conjugate);
        return tower_product<Bits>(logs, conjugate, tower_inverse<Bits / 2>(logs, norm));
    }
}

}  // namespace detail

/// The nim product. Time O(1); the first call builds 384 KiB of tables.
inline Nimber nim_product(Nimber a, Nimber b) {
    return detail::tower_product<64>(detail::NimLogarithms::get(), a, b);
}

/// The nimber whose nim product with `a` is 1. Time O(1). Throws std::domain_error for 0.
inline Nimber nim_inverse(Nimber a) {
    if (a == 0) throw std::domain_error("the nimber 0 has no inverse");
    return detail::tower_inverse<64>(detail::NimLogarithms::get(), a);
}

}  // namespace grundy
