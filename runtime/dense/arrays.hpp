// The arrays of a job, and what is gathered from a set of their cells.
//
// The command defines these before the text:
//     Value      the unsigned type of a Grundy value
//     Worth      signed char, or int with remoteness
//     nimbers    whether there are Grundy values
//     outcomes   whether there are worths; if not, another job must say which cells are spoilt
//     small      whether they are below 63, so that a set of them is one word
//     Seen       that word, or else a byte
//     sums, results, misere
#pragma once

#include "numbers.hpp"

#define INLINE GRUNDY_INLINE
#define UNLIKELY(condition) __builtin_expect(condition, false)
#define UNROLLED _Pragma("GCC unroll 8")

#if defined(__AVX2__) && !defined(GRUNDY_PORTABLE)
#define WITH_AVX2
#endif

namespace grundy::dense {

using Word = unsigned long long;
using Words [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = Word;
using Lanes [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = Worth;
using Bytes [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;

constexpr Worth spoilt = Worths<Worth>::spoilt;
constexpr Worth lost = Worths<Worth>::lost;
constexpr Worth no_move = sums ? 0 : Worths<Worth>::no_move;
constexpr bool large = nimbers && !small;

template <class Item>
Item* allocate(Job* job, Int count, bool optional) {
    return static_cast<Item*>(job->allocate(job, count * Int{sizeof(Item)}, optional));
}

/// Of some options: the best worth, and the values if they are small.
struct Summary {
    Word seen = 0;
    Int best = no_move;

    INLINE void join(const Summary& other) {
        if constexpr (small) seen |= other.seen;
        if (other.best < no_move) __builtin_unreachable();
        if constexpr (outcomes) best = greatest(best, other.best);
    }
};

/// Whether an option of this worth takes part in the mex.
INLINE bool playable(Int worth) { return !(sums && results) || worth == 0; }

INLINE Summary summary_of(Word value, Int worth) {
    return {small && playable(worth) ? Word{1} << value : 0, worth};
}

struct Arrays {
    Value* values;
    Worth* worths;

    INLINE Word value(Int cell) const { return nimbers ? values[cell] : 0; }
    INLINE Int worth(Int cell) const { return outcomes ? worths[cell] : 0; }
    INLINE Summary summary(Int cell) const { return summary_of(value(cell), worth(cell)); }
};

}  // namespace grundy::dense
