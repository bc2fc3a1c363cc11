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
#include <span>

#include "grundy/heap/detail/value_set.hpp"

#define GRUNDY_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

// NOLINTBEGIN(portability-simd-intrinsics,cppcoreguidelines-pro-type-member-init,*-avoid-c-arrays)
namespace grundy::detail {

inline __m128i load_128(const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
}

GRUNDY_AVX2 inline __m256i load_256(const void* bytes) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(bytes));
}

GRUNDY_AVX2 inline void store_256(void* bytes, __m256i vector) {
    _mm256_storeu_si256(static_cast<__m256i*>(bytes), vector);
}

/// Marks the 16 values lows[i] + 256 * highs[i], with all loads ahead of all stores.
template <bool Wide>
GRUNDY_AVX2 inline void mark_sixteen(const std::uint8_t* lows, const std::uint8_t* highs,
                                     std::uint8_t* marks) {
    constexpr unsigned bits = Wide ? 16 : 8;
    std::array<std::uint64_t, bits / 4> words;
    if constexpr (Wide) {
        const __m128i first = _mm_unpacklo_epi8(load_128(lows), load_128(highs));
        const __m128i second = _mm_unpackhi_epi8(load_128(lows), load_128(highs));
        words = {static_cast<std::uint64_t>(_mm_cvtsi128_si64(first)),
                 static_cast<std::uint64_t>(_mm_extract_epi64(first, 1)),
                 static_cast<std::uint64_t>(_mm_cvtsi128_si64(second)),
                 static_cast<std::uint64_t>(_mm_extract_epi64(second, 1))};
    } else {
        std::memcpy(words.data(), lows, 16);
    }
#pragma GCC unroll 16
    for (unsigned i = 0; i < 16; ++i) {
        marks[(words[i * bits / 64] >> (i * bits % 64)) & ((1U << bits) - 1)] = 1;
    }
}

/// Byte k of the values of 32 splits, from number i on.
GRUNDY_AVX2 inline __m256i split_bytes_256(const Splits& splits, std::size_t k, Heap i) {
    const __m256i reversed = _mm256_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f,
                                               0x0001020304050607, 0x08090a0b0c0d0e0f);
    const __m256i falling = load_256(splits.falling.byte[k] + (splits.last - i - 31));
    return _mm256_xor_si256(load_256(splits.rising.byte[k] + splits.first + i),
                            _mm256_permute4x64_epi64(_mm256_shuffle_epi8(falling, reversed), 0x4e));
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
        const auto low =
            static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_slli_epi16(load_256(marks), 7)));
        const auto high = static_cast<std::uint32_t>(
            _mm256_movemask_epi8(_mm256_slli_epi16(load_256(marks + 32), 7)));
        word |= low | std::uint64_t{high} << 32;
        store_256(marks, _mm256_setzero_si256());
        store_256(marks + 32, _mm256_setzero_si256());
        marks += 64;
    }
}

/// Requires 64 to `most_sifted` splits.
template <std::size_t Words>
GRUNDY_AVX2 void sift_256(const Splits& given, ValueSet set, std::uint8_t* marks) {
    constexpr bool wide = Words > 4;
    const Planes rising = given.rising;
    const Planes falling = given.falling;
    const Splits splits{rising, falling, given.first, given.last, given.count};
    const __m256i bits = _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201U));
    alignas(32) std::array<std::uint8_t, most_sifted> lows;
    alignas(32) std::array<std::uint8_t, most_sifted> highs;
    std::array<std::uint32_t, most_sifted / 32 + 1> flags;
    std::size_t groups = 0;
    std::size_t count = 0;
    for (; 32 * groups < splits.count; ++groups) {
        const Heap i = std::min<Heap>(32 * groups, splits.count - 32);
        const __m256i low = split_bytes_256(splits, 0, i);
        const __m256i high = wide ? split_bytes_256(splits, 1, i) : low;
        const __m256i bit = _mm256_shuffle_epi8(bits, _mm256_and_si256(low, _mm256_set1_epi8(7)));
        const __m256i seen = _mm256_and_si256(set_bytes_256<Words>(set.data(), low, high), bit);
        flags[groups] = static_cast<std::uint32_t>(
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(seen, _mm256_setzero_si256())));
        count += static_cast<std::size_t>(_mm_popcnt_u32(flags[groups]));
        store_256(&lows[32 * groups], low);
        if (wide) store_256(&highs[32 * groups], high);
    }
    if (count == 0) return;
    if (count > 4 * groups) {
        for (std::size_t i = 0; i < 32 * groups; i += 16) {
            mark_sixteen<wide>(&lows[i], &highs[i], marks);
        }
    } else {
        // Rounds that each take the first flag of every group that has one left.
        std::array<std::uint64_t, most_sifted / 32 + 1> left;  // 32 * group, then its flags
        std::array<std::uint16_t, most_sifted / 8> places;
        std::size_t size = 0;
        for (std::size_t group = 0; group < groups; ++group) {
            left[size] = std::uint64_t{32 * group} << 32 | flags[group];
            size += flags[group] != 0 ? 1U : 0U;
        }
        for (std::size_t placed = 0; placed < count;) {
            std::size_t kept = 0;
            for (std::size_t i = 0; i < size; ++i) {
                const std::uint64_t entry = left[i];
                places[placed++] = static_cast<std::uint16_t>((entry >> 32) + _tzcnt_u64(entry));
                left[kept] = entry & (entry - 1);
                kept += static_cast<std::uint32_t>(entry & (entry - 1)) != 0 ? 1U : 0U;
            }
            size = kept;
        }
        mark_each(count, marks, [&](std::size_t i) {
            return lows[places[i]] | (wide ? std::uint32_t{highs[places[i]]} << 8 : 0U);
        });
    }
    collect_avx2(marks, set.first<Words>());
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
