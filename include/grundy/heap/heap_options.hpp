// How a heap game is computed. No choice here changes a value.
#pragma once

#include <cstdint>

#if defined(__x86_64__) && defined(__GNUC__)
#define GRUNDY_HEAP_X86 1
#endif

namespace grundy {

/// Vector instructions, from narrowest to widest. `avx512` needs the BW, VBMI and VBMI2 extensions.
enum class Instructions : std::uint8_t { portable, avx2, avx512 };

/// The widest instructions that this processor runs.
inline Instructions best_instructions() {
#ifdef GRUNDY_HEAP_X86
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2")) {
        return Instructions::avx512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return Instructions::avx2;
#endif
    return Instructions::portable;
}

/// Which splits of a heap are tried. `dense` tries them all; `sparse` tries those with a rare part,
/// then others until the value is certain; `fastest` times mixtures of the two as it goes.
enum class SplitMethod : std::uint8_t { fastest, sparse, dense };

struct HeapOptions {
    /// 0 means one for each core.
    unsigned threads = 1;
    /// The widest instructions to use, if the processor has them.
    Instructions instructions = Instructions::avx512;
    SplitMethod method = SplitMethod::fastest;
};

}  // namespace grundy
