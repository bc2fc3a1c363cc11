// The `or` of many shifted copies of a block of bytes, with the widest usable instructions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "grundy/heap/heap_options.hpp"
#include "grundy/heap/take_set.hpp"

namespace grundy::detail {

inline constexpr std::size_t layer_block = 256;
/// A block, then room for what small takes pass on beyond it.
using LayerBlock = std::array<std::uint8_t, 2 * layer_block>;

/// Sets block[i] to the `or` of bytes[i - take] over `takes`.
template <class Word>
[[gnu::always_inline]] inline void or_shifted(const std::uint8_t* bytes,
                                              std::span<const Heap> takes, LayerBlock& block) {
    constexpr std::size_t words = std::min<std::size_t>(8, layer_block / sizeof(Word));
    for (std::size_t offset = 0; offset < layer_block; offset += words * sizeof(Word)) {
        Word sums[words] = {};  // NOLINT(*-avoid-c-arrays): std::array would drop the vector type
        for (const Heap take : takes) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < words; ++i) {
                Word word;
                std::memcpy(&word, bytes - take + offset + i * sizeof(Word), sizeof(Word));
                sums[i] |= word;
            }
        }
        std::memcpy(&block[offset], &sums, sizeof(sums));
    }
}

#ifdef GRUNDY_HEAP_X86
__attribute__((target("avx512bw"))) inline void or_shifted_avx512(const std::uint8_t* bytes,
                                                                  std::span<const Heap> takes,
                                                                  LayerBlock& block) {
    using Word [[gnu::vector_size(64)]] = std::uint64_t;
    or_shifted<Word>(bytes, takes, block);
}

__attribute__((target("avx2"))) inline void or_shifted_avx2(const std::uint8_t* bytes,
                                                            std::span<const Heap> takes,
                                                            LayerBlock& block) {
    using Word [[gnu::vector_size(32)]] = std::uint64_t;
    or_shifted<Word>(bytes, takes, block);
}
#endif

inline void or_shifted([[maybe_unused]] Instructions usable, const std::uint8_t* bytes,
                       std::span<const Heap> takes, LayerBlock& block) {
#ifdef GRUNDY_HEAP_X86
    if (usable == Instructions::avx512) return or_shifted_avx512(bytes, takes, block);
    if (usable == Instructions::avx2) return or_shifted_avx2(bytes, takes, block);
#endif
    or_shifted<std::uint64_t>(bytes, takes, block);
}

}  // namespace grundy::detail
