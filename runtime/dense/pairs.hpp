// The options of a split whose parts move one cell at a time in opposite directions.
#pragma once

#include "planes.hpp"

namespace grundy::dense {

#ifdef WITH_AVX2

INLINE Bytes bytes_from(const void* first) { return *static_cast<const Bytes*>(first); }

/// The 32 bytes that end with `last`, backwards.
INLINE Bytes bytes_back_from(const void* last) {
    const Bytes order = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0,
                         15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    const Words words = *reinterpret_cast<const Words*>(static_cast<const char*>(last) - 31);
    const Words swapped = {words[2], words[3], words[0], words[1]};
    return __builtin_ia32_pshufb256(reinterpret_cast<Bytes>(swapped), order);
}

/// Sums up the options (up + i, down - i) for i below `count`. Requires small values of a sum,
/// and count >= 32.
__attribute__((noinline)) inline Summary gather_pairs(Arrays arrays, Int up, Int down, Int count) {
    Bytes planes[8] = {};
    Bytes best = {};
    for (Int done = 0; done < count; done += 32) {
        const Int i = least(done, count - 32);  // an option seen twice does no harm
        Bytes worth =
            bytes_from(arrays.worths + up + i) | bytes_back_from(arrays.worths + down - i);
        Bytes value =
            bytes_from(arrays.values + up + i) ^ bytes_back_from(arrays.values + down - i);
        if constexpr (results) {
            constexpr char both = won_part | lost_part;
            worth |= static_cast<Bytes>((worth & both) == both) & static_cast<char>(spoilt);
            value |= static_cast<Bytes>(worth != 0);
        }
        best = best < worth ? worth : best;
        mark(planes, 0, spread(value));
    }
    Summary found;
    for (int lane = 0; lane < 32; ++lane) found.best = greatest(found.best, best[lane]);
    UNROLLED for (int plane = 0; plane < 8; ++plane) {
        const auto words = reinterpret_cast<Words>(planes[plane]);
        Word bits = words[0] | words[1] | words[2] | words[3];
        UNROLLED for (int shift = 32; shift >= 8; shift /= 2) bits |= bits >> shift;
        found.seen |= (bits & 255) << 8 * plane;
    }
    return found;
}

#endif

}  // namespace grundy::dense
