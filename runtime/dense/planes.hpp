// 32 sets of byte values side by side: bit b of a lane of plane p says that its set has 8p + b.
#pragma once

#include "arrays.hpp"

namespace grundy::dense {

#ifdef WITH_AVX2

/// A value's low four bits pick a bit in one of two planes, and the rest pick the pair.
struct alignas(32) Spread {
    Bytes even, odd, pair;
};

INLINE Spread spread(Bytes values) {
    const Bytes bit = {1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0,
                       1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0};
    const Bytes low = values & 15;
    return {__builtin_ia32_pshufb256(bit, low), __builtin_ia32_pshufb256(bit, low ^ 8),
            values ^ low};
}

/// Adds a value to each set, as far as the eight planes from `first` on are concerned.
INLINE void mark(Bytes* planes, Int first, const Spread& values) {
    UNROLLED for (int i = 0; i < 8; i += 2) {
        const auto here = static_cast<Bytes>(values.pair == static_cast<char>(8 * (first + i)));
        planes[i] |= here & values.even;
        planes[i + 1] |= here & values.odd;
    }
}

#endif

}  // namespace grundy::dense
