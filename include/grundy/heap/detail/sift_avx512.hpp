// Sifting 64 splits at a time with AVX-512.
//
// After the first few hundred splits nearly every value has been seen. So the set is held in
// registers, byte shuffles look up a whole vector of values in it at once, and only the new ones
// are packed together and inserted. No branch depends on a single value, as none could be
// predicted.
#pragma once

#include "grundy/heap/heap_options.hpp"

#ifdef GRUNDY_HEAP_X86
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "grundy/heap/detail/sift_avx2.hpp"
#include "grundy/heap/detail/value_set.hpp"

#define GRUNDY_AVX512 __attribute__((target("avx512bw,avx512vbmi,avx512vbmi2,bmi,bmi2,popcnt")))

// g++ 12 warns of the "undefined" vectors inside its own intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// NOLINTBEGIN(portability-simd-intrinsics,cppcoreguidelines-pro-type-member-init)
namespace grundy::detail {

/// Marks the 16 values lows[i] + 256 * highs[i], with all loads ahead of all stores.
template <bool Wide>
GRUNDY_AVX512 inline void mark_sixteen(const std::uint8_t* lows, const std::uint8_t* highs,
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
    mark_packed<bits>(words, marks);
}

/// Byte k of the values of 64 splits, from number i on.
GRUNDY_AVX512 inline __m512i split_bytes_512(const Splits& splits, std::size_t k, Heap i) {
    const __m512i reversed = _mm512_set_epi64(
        0x0001020304050607, 0x08090a0b0c0d0e0f, 0x1011121314151617, 0x18191a1b1c1d1e1f,
        0x2021222324252627, 0x28292a2b2c2d2e2f, 0x3031323334353637, 0x38393a3b3c3d3e3f);
    const __m512i falling = _mm512_loadu_si512(splits.falling.byte[k] + (splits.last - i - 63));
    return _mm512_xor_si512(_mm512_loadu_si512(splits.rising.byte[k] + splits.first + i),
                            _mm512_permutexvar_epi8(reversed, falling));
}

/// For each value low + 256 * high, the byte of `set` that holds its bit.
template <std::size_t Words>
GRUNDY_AVX512 inline __m512i set_bytes_512(const std::uint64_t* set, __m512i low, __m512i high) {
    // Bits 3..10 of the value: bits 0..4 of each byte come from `low`, the others from `high`.
    const __m512i index = _mm512_ternarylogic_epi32(
        _mm512_set1_epi8(0x1f), _mm512_srli_epi16(low, 3), _mm512_slli_epi16(high, 5), 0xca);
    if constexpr (Words == 4) {
        const __m256i table = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(set));
        return _mm512_permutexvar_epi8(_mm512_srli_epi16(low, 3), _mm512_broadcast_i64x4(table));
    } else if constexpr (Words == 8) {
        return _mm512_permutexvar_epi8(index, _mm512_loadu_si512(set));
    } else if constexpr (Words == 16) {
        return _mm512_permutex2var_epi8(_mm512_loadu_si512(set), index,
                                        _mm512_loadu_si512(set + 8));
    } else {
        const __mmask64 upper =
            _mm512_test_epi8_mask(high, _mm512_set1_epi8(static_cast<char>(Words / 8)));
        return _mm512_mask_blend_epi8(upper, set_bytes_512<Words / 2>(set, low, high),
                                      set_bytes_512<Words / 2>(set + Words / 2, low, high));
    }
}

GRUNDY_AVX512 inline void collect_avx512(std::uint8_t* marks, ValueSet set) {
    for (std::uint64_t& word : set) {
        const __m512i bytes = _mm512_loadu_si512(marks);
        word |= _mm512_test_epi8_mask(bytes, bytes);
        _mm512_storeu_si512(marks, _mm512_setzero_si512());
        marks += 64;
    }
}

/// Requires 64 to `max_sifted` splits. The last group may overlap the one before: that is
/// harmless.
template <std::size_t Words>
GRUNDY_AVX512 void sift_512(const Splits& given, ValueSet set, std::uint8_t* marks) {
    constexpr bool wide = Words > 4;
    const Planes rising = given.rising;
    const Planes falling = given.falling;
    const Splits splits{rising, falling, given.first, given.last, given.count};
    const __m512i bits = _mm512_set1_epi64(static_cast<long long>(0x8040201008040201U));
    std::array<std::uint64_t, max_sifted / 64> flags;
    std::uint64_t flagged_groups = 0;
    for (Heap group = 0; 64 * group < splits.count; ++group) {
        const Heap i = std::min(64 * group, splits.count - 64);
        const __m512i low = split_bytes_512(splits, 0, i);
        const __m512i high = wide ? split_bytes_512(splits, 1, i) : low;
        const std::uint64_t fresh = _mm512_testn_epi8_mask(
            set_bytes_512<Words>(set.data(), low, high), _mm512_permutexvar_epi8(low, bits));
        flags[group] = fresh;
        flagged_groups |= std::uint64_t{fresh != 0} << group;
    }
    if (flagged_groups == 0) return;

    std::array<std::uint8_t, max_sifted + 64> lows;
    std::array<std::uint8_t, max_sifted + 64> highs;
    std::size_t count = 0;
    for (; flagged_groups != 0; flagged_groups &= flagged_groups - 1) {
        const Heap group = _tzcnt_u64(flagged_groups);
        const Heap i = std::min(64 * group, splits.count - 64);
        const std::uint64_t fresh = flags[group];
        const __m512i low = split_bytes_512(splits, 0, i);
        const __m512i high = wide ? split_bytes_512(splits, 1, i) : low;
        _mm512_storeu_si512(&lows[count], _mm512_mask_compress_epi8(low, fresh, low));
        if (wide) _mm512_storeu_si512(&highs[count], _mm512_mask_compress_epi8(high, fresh, high));
        count += static_cast<std::size_t>(_mm_popcnt_u64(fresh));
    }
    // Marking 16 at a time needs padding: any real split will do.
    _mm512_storeu_si512(&lows[count], split_bytes_512(splits, 0, 0));
    if (wide) _mm512_storeu_si512(&highs[count], split_bytes_512(splits, 1, 0));
    for (std::size_t i = 0; i < count; i += 16) {
        mark_sixteen<wide>(&lows[i], &highs[i], marks);
    }
    collect_avx512(marks, set.first<Words>());
}

/// Where all values are below 64, the whole set fits in each lane, and rotating a 1 by a value,
/// which ignores the lane's other bytes, makes its bit.
GRUNDY_AVX512 inline void sift_small_avx512(const Splits& splits, ValueSet set,
                                            std::uint8_t* marks) {
    if (splits.count < 64) return sift_small_portable(splits, set, marks);
    __m512i members = _mm512_setzero_si512();
    for (Heap next = 0; next < splits.count; next += 64) {
        const __m512i values = split_bytes_512(splits, 0, std::min(next, splits.count - 64));
        __m512i bits = _mm512_setzero_si512();
#pragma GCC unroll 8
        for (unsigned shift = 0; shift < 64; shift += 8) {
            bits |= _mm512_rolv_epi64(_mm512_set1_epi64(1), _mm512_srli_epi64(values, shift));
        }
        members |= bits;
    }
    set[0] |= static_cast<std::uint64_t>(_mm512_reduce_or_epi64(members));
}

inline void sift_avx512(const Splits& splits, ValueSet set, std::uint8_t* marks) {
    switch (splits.count < 64 ? 0 : set.size()) {
        case 4: return sift_512<4>(splits, set, marks);
        case 8: return sift_512<8>(splits, set, marks);
        case 16: return sift_512<16>(splits, set, marks);
        case 32: return sift_512<32>(splits, set, marks);
        case 64: return sift_512<64>(splits, set, marks);
        case 128: return sift_512<128>(splits, set, marks);
        case 256: return sift_512<256>(splits, set, marks);
        default: return sift_portable(splits, set, marks);
    }
}

}  // namespace grundy::detail
// NOLINTEND(portability-simd-intrinsics,cppcoreguidelines-pro-type-member-init)

#pragma GCC diagnostic pop
#undef GRUNDY_AVX512
#endif
