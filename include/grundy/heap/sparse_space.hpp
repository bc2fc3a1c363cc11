// The sparse space of a heap game (Berlekamp, Conway and Guy, Winning Ways, chapter 4).
//
// A mask sorts values into two classes by the parity of `value & mask`. The xor of two odd values
// is even, so where few heaps have even values ("rare" heaps), few splits have an odd value.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/core/nimber.hpp"

namespace grundy {

/// Whether `value & mask` has an even number of 1 bits.
constexpr bool is_rare(Nimber value, Nimber mask) { return std::popcount(value & mask) % 2 == 0; }

/// For every mask below the next power of two, how many heaps are rare under it, given how many
/// heaps have each value. Time O(v log v) for v values, by the Walsh-Hadamard transform.
inline std::vector<std::uint64_t> rare_counts(std::span<const std::uint64_t> heaps_by_value) {
    std::vector<std::uint64_t> sums(heaps_by_value.begin(), heaps_by_value.end());
    sums.resize(std::bit_ceil(sums.size()));
    for (std::size_t step = 1; step < sums.size(); step *= 2) {
        for (std::size_t low = 0; low < sums.size(); ++low) {
            if ((low & step) != 0) continue;
            const std::uint64_t other = sums[low + step];
            sums[low + step] = sums[low] - other;
            sums[low] += other;
        }
    }
    // Each sum is now rare minus common, modulo 2^64, and the first is rare plus common.
    const std::uint64_t total = sums[0];
    for (std::uint64_t& sum : sums) sum = (sum + total) / 2;
    return sums;
}

/// The least of the masks under which the fewest heaps are rare.
inline Nimber best_mask(std::span<const std::uint64_t> heaps_by_value) {
    const std::vector<std::uint64_t> counts = rare_counts(heaps_by_value);
    return static_cast<Nimber>(std::ranges::min_element(counts) - counts.begin());
}

}  // namespace grundy
