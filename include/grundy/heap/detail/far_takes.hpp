// Which heaps of a block can reach a losing heap by a large take: one vector `or` for each take and
// some hundreds of heaps. Where many heaps lose, that beats striking out from each of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/heap/detail/or_shifted.hpp"

namespace grundy::detail {

class FarTakes {
public:
    /// The heaps in a block, and the least take that is far.
    static constexpr Heap block = 8 * layer_block;

    /// For the far ones among `takes`, which ascend, and heaps below `end`.
    FarTakes(std::span<const Heap> takes, Heap end) {
        for (const Heap take : takes) {
            if (take >= block) bytes_taken_[take % 8].push_back(take / 8);
        }
        for (auto& bits : losing_) bits.resize(end / 8 + 2 * layer_block + 1);
    }

    void add_losing(Heap heap) {
        for (Heap shift = 0; shift < 8; ++shift) {
            const Heap bit = block + heap + shift;
            losing_[shift][bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
        }
    }

    /// Sets the bits of those heaps in the block from `first` that a far take wins. Requires that
    /// `block` divides `first`, and that every losing heap before it has been added.
    void strike(Heap first, std::span<std::uint64_t> wins) const {
        LayerBlock reached{};
        for (std::size_t shift = 0; shift < 8; ++shift) {
            const std::vector<Heap>& takes = bytes_taken_[shift];
            const Heap byte = layer_block + first / 8;
            or_shifted(usable_, &losing_[shift][byte],
                       {takes.begin(), std::ranges::lower_bound(takes, byte)}, reached);
            for (std::size_t i = 0; i < layer_block; ++i) {
                wins[first / 64 + i / 8] |= std::uint64_t{reached[i]} << (8 * (i % 8));
            }
        }
    }

private:
    // By the take's remainder modulo 8: its quotient, and the losing heaps moved up by that
    // remainder, after a block of padding.
    std::array<std::vector<Heap>, 8> bytes_taken_;
    std::array<std::vector<std::uint8_t>, 8> losing_;
    Instructions usable_ = best_instructions();
};

}  // namespace grundy::detail
