// The inner loops for one set of instructions, chosen at run time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "grundy/heap/detail/sift_avx2.hpp"
#include "grundy/heap/detail/sift_avx512.hpp"
#include "grundy/heap/detail/value_set.hpp"
#include "grundy/heap/heap_options.hpp"

namespace grundy::detail {

/// How many rows one call of `SimdKernel::gather` fills.
inline constexpr std::size_t gathered_rows = 16;

struct SimdKernel {
    /// Adds the values of at most `max_sifted` splits to a set. Cheapest when few are new.
    void (*sift)(const Splits&, ValueSet, std::uint8_t* marks) = sift_portable;
    /// Moves marks into a set.
    void (*collect)(std::uint8_t* marks, ValueSet) = collect_portable;
    /// Transposes the partners of rare heaps; null where sifting them would gain nothing.
    void (*gather)(const std::uint8_t* top, std::span<const Heap> parts, std::uint8_t* rows,
                   std::size_t stride) = nullptr;
    /// About how many splits are sifted in the time that one rare heap takes.
    Heap splits_per_rare = 2;
    /// A step may sift this many times the splits before it: fewer where a new value costs more.
    Heap growth = 3;

    SimdKernel() = default;

    /// The loops for values below `range`, with at most the `wanted` instructions.
    SimdKernel([[maybe_unused]] Instructions wanted, Nimber range) {
        if (range <= 64) sift = sift_small_portable;
#ifdef GRUNDY_HEAP_X86
        const Instructions usable = std::min(wanted, best_instructions());
        if (usable == Instructions::avx512 && range <= 16384) {
            sift = range <= 64 ? sift_small_avx512 : sift_avx512;
            collect = collect_avx512;
            gather = gather_avx2;
            splits_per_rare = range <= 2048 ? 4 : 2;
        } else if (usable != Instructions::portable && range <= 4096) {
            sift = range <= 64 ? sift_small_avx2 : sift_avx2;
            collect = collect_avx2;
            gather = gather_avx2;
            growth = range <= 64 ? 3 : 1;
        }
#endif
    }
};

}  // namespace grundy::detail
