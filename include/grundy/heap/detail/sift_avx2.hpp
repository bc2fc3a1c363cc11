// Sifting 32 splits at a time with AVX2, as sift_avx512.hpp explains, and gathering the partners of
// rare heaps.
#pragma once

#include "grundy/heap/heap_options.hpp"

#ifdef GRUNDY_HEAP_X86
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "grundy/heap/detail/value_set.hpp"

#define GRUNDY_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

// NOLINTBEGIN(portability-simd-intrinsics,cppcoreguidelines-pro-type-member-init,*-avoid-c-arrays)
namespace grundy::detail {

inline __m128i load_128(const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
}

inline void store_128(void* bytes, __m128i vector) {
    _mm_storeu_si128(static_cast<__m128i*>(bytes), vector);
}

GRUNDY_AVX2 inline __m256i load_256(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
}

GRUNDY_AVX2 inline void store_256(void* bytes, __m256i vector) {
    _mm256_storeu_si256(static_cast<__m256i*>(bytes), vector);
}

GRUNDY_AVX2 inline std::uint32_t top_bits(__m256i bytes) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

/// Marks the 16 values of `Bits` bits in `words`. Faster than `mark_each`, which loads each alone.
template <unsigned Bits>
GRUNDY_AVX2 inline void mark_packed(const std::array<std::uint64_t, Bits / 4>& words,
                                    std::uint8_t* marks) {
#pragma GCC unroll 16
    for (unsigned i = 0; i < 16; ++i) {
        marks[(words[i * Bits / 64] >> (i * Bits % 64)) & ((1U << Bits) - 1)] = 1;
    }
}

/// Byte k of the values of 32 splits, from number i on.
GRUNDY_AVX2 inline __m256i split_bytes_256(const Splits& splits, std::size_t k, Heap i) {
    const __m256i reversed = _mm256_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f,
                                               0x0001020304050607, 0x08090a0b0c0d0e0f);
    const std::uint8_t* lowest = splits.falling.byte[k] + (splits.last - i - 31);
    const __m256i falling = _mm256_set_m128i(load_128(lowest), load_128(lowest + 16));
    return _mm256_xor_si256(load_256(splits.rising.byte[k] + splits.first + i),
                            _mm256_shuffle_epi8(falling, reversed));
}

/// For each value low + 256 * high, the byte of `set` that holds its bit.
template <std::size_t Words>
GRUNDY_AVX2 inline __m256i set_bytes_256(const std::uint64_t* set, __m256i low, __m256i high) {
    if constexpr (Words == 2) {
        const __m256i index = _mm256_and_si256(_mm256_srli_epi16(low, 3), _mm256_set1_epi8(15));
        return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load_128(set)), index);
    } else {
        // The top bit of each byte chooses a half of the set.
        const __m256i upper =
            Words == 4 ? low : _mm256_slli_epi16(high, 10 - std::countr_zero(Words));
        return _mm256_blendv_epi8(set_bytes_256<Words / 2>(set, low, high),
                                  set_bytes_256<Words / 2>(set + Words / 2, low, high), upper);
    }
}

GRUNDY_AVX2 inline void collect_avx2(std::uint8_t* marks, ValueSet set) {
    for (std::uint64_t& word : set) {
        const std::uint64_t low = top_bits(_mm256_slli_epi16(load_256(marks), 7));
        const std::uint64_t high = top_bits(_mm256_slli_epi16(load_256(marks + 32), 7));
        word |= low | high << 32;
        store_256(marks, _mm256_setzero_si256());
        store_256(marks + 32, _mm256_setzero_si256());
        marks += 64;
    }
}

/// Writes the values of 32 splits, from number i on, to `values` in no useful order. Bit k of the
/// result says that values[k] is not in `set`.
template <std::size_t Words>
GRUNDY_AVX2 inline std::uint32_t flag_new_256(const Splits& splits, Heap i,
                                              const std::uint64_t* set, std::uint16_t* values) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201U));
    const __m256i low = split_bytes_256(splits, 0, i);
    const __m256i high = Words > 4 ? split_bytes_256(splits, 1, i) : zero;
    const __m256i bit = _mm256_shuffle_epi8(bits, _mm256_and_si256(low, _mm256_set1_epi8(7)));
    const __m256i seen = _mm256_and_si256(set_bytes_256<Words>(set, low, high), bit);
    // Unpacking works in halves, so it exchanges the second 8 values with the third.
    store_256(values, _mm256_unpacklo_epi8(low, high));
    store_256(values + 16, _mm256_unpackhi_epi8(low, high));
    return top_bits(_mm256_permute4x64_epi64(_mm256_cmpeq_epi8(seen, zero), 0xd8));
}

/// For each byte of flags, the shuffle that moves the flagged 16-bit lanes to the front.
alignas(16) inline constexpr auto packings = [] {
    std::array<std::array<std::uint16_t, 8>, 256> shuffles{};
    for (unsigned flags = 0; flags < 256; ++flags) {
        std::size_t size = 0;
        for (unsigned lane = 0; lane < 8; ++lane) {
            if ((flags >> lane & 1U) == 0) continue;
            shuffles[flags][size++] = static_cast<std::uint16_t>(0x0100 + 0x0202 * lane);
        }
    }
    return shuffles;
}();

/// Moves the flagged values to the front, and returns how many they are. Each of the `size` bytes
/// of `flags` is for 8 values, and 64 zeros must follow them.
GRUNDY_AVX2 inline std::size_t pack_flagged(const std::uint8_t* flags, std::size_t size,
                                            std::uint16_t* values) {
    const __m256i zero = _mm256_setzero_si256();
    std::size_t count = 0;
    for (std::size_t first = 0; first < size; first += 64) {
        const std::uint64_t low = top_bits(_mm256_cmpeq_epi8(load_256(flags + first), zero));
        const std::uint64_t high = top_bits(_mm256_cmpeq_epi8(load_256(flags + first + 32), zero));
        for (std::uint64_t left = ~(low | high << 32); left != 0; left &= left - 1) {
            const std::size_t eight = first + _tzcnt_u64(left);
            const unsigned lanes = flags[eight];
            store_128(values + count,
                      _mm_shuffle_epi8(load_128(values + 8 * eight), load_128(&packings[lanes])));
            count += static_cast<std::size_t>(_mm_popcnt_u32(lanes));
        }
    }
    return count;
}

/// Requires 64 to `max_sifted` splits. The last group may overlap the one before: that is
/// harmless.
template <std::size_t Words>
GRUNDY_AVX2 void sift_256(const Splits& given, ValueSet set, std::uint8_t* marks) {
    const Planes rising = given.rising;
    const Planes falling = given.falling;
    const Splits splits{rising, falling, given.first, given.last, given.count};
    alignas(32) std::array<std::uint16_t, max_sifted + 16> values;
    alignas(32) std::array<std::uint8_t, max_sifted / 8 + 64> flags;
    std::size_t groups = 0;
    for (; 32 * groups < splits.count; ++groups) {
        const Heap i = std::min<Heap>(32 * groups, splits.count - 32);
        const std::uint32_t fresh =
            flag_new_256<Words>(splits, i, set.data(), &values[32 * groups]);
        std::memcpy(&flags[4 * groups], &fresh, 4);
    }
    std::memset(&flags[4 * groups], 0, 64);
    const std::size_t count = pack_flagged(flags.data(), 4 * groups, values.data());
    if (count == 0) return;
    // Marking 16 at a time, with all loads ahead of all stores, needs padding: any value will do.
    store_256(&values[count], _mm256_set1_epi16(static_cast<short>(values[0])));
    for (std::size_t i = 0; i < count; i += 16) {
        std::array<std::uint64_t, 4> words;
        std::memcpy(words.data(), &values[i], sizeof words);
        mark_packed<16>(words, marks);
    }
    collect_avx2(marks, set.first<Words>());
}

/// Where all values are below 64, the whole set fits in each lane, and a shift makes a value's bit.
GRUNDY_AVX2 inline void sift_small_avx2(const Splits& splits, ValueSet set, std::uint8_t* marks) {
    if (splits.count < 32) return sift_small_portable(splits, set, marks);
    __m256i members = _mm256_set1_epi64x(static_cast<long long>(set[0]));
    for (Heap next = 0; next < splits.count; next += 32) {
        const __m256i values = split_bytes_256(splits, 0, std::min(next, splits.count - 32));
#pragma GCC unroll 8
        for (int shift = 0; shift < 64; shift += 8) {
            const __m256i value = _mm256_srli_epi64(values, shift) & _mm256_set1_epi64x(63);
            members |= _mm256_sllv_epi64(_mm256_set1_epi64x(1), value);
        }
    }
    std::array<std::uint64_t, 4> lanes;
    store_256(lanes.data(), members);
    set[0] = lanes[0] | lanes[1] | lanes[2] | lanes[3];
}

inline void sift_avx2(const Splits& splits, ValueSet set, std::uint8_t* marks) {
    switch (splits.count < 64 ? 0 : set.size()) {
        case 4: return sift_256<4>(splits, set, marks);
        case 8: return sift_256<8>(splits, set, marks);
        case 16: return sift_256<16>(splits, set, marks);
        case 32: return sift_256<32>(splits, set, marks);
        case 64: return sift_256<64>(splits, set, marks);
        default: return sift_portable(splits, set, marks);
    }
}

/// Sets rows[row * stride + parts.size() - 1 - i] to top[row - parts[i]] for each of 16 rows.
/// Requires at least 32 parts.
GRUNDY_AVX2 inline void gather_avx2(const std::uint8_t* top, std::span<const Heap> parts,
                                    std::uint8_t* rows, std::size_t stride) {
    for (std::size_t next = 0; next < parts.size(); next += 32) {
        const std::size_t column = std::min(next, parts.size() - 32);
        const Heap* group = &parts[parts.size() - column - 32];
        __m256i lines[16];
#pragma GCC unroll 16
        for (std::size_t i = 0; i < 16; ++i) {
            lines[i] =
                _mm256_set_m128i(load_128(top - group[15 - i]), load_128(top - group[31 - i]));
        }
        // Four perfect shuffles transpose each 16 by 16 half.
#pragma GCC unroll 4
        for (int round = 0; round < 4; ++round) {
            __m256i mixed[16];
#pragma GCC unroll 8
            for (std::size_t i = 0; i < 8; ++i) {
                mixed[2 * i] = _mm256_unpacklo_epi8(lines[i], lines[i + 8]);
                mixed[2 * i + 1] = _mm256_unpackhi_epi8(lines[i], lines[i + 8]);
            }
#pragma GCC unroll 16
            for (std::size_t i = 0; i < 16; ++i) lines[i] = mixed[i];
        }
#pragma GCC unroll 16
        for (std::size_t row = 0; row < 16; ++row)
            store_256(rows + row * stride + column, lines[row]);
    }
}

}  // namespace grundy::detail
// NOLINTEND(portability-simd-intrinsics,cppcoreguidelines-pro-type-member-init,*-avoid-c-arrays)

#undef GRUNDY_AVX2
#endif
