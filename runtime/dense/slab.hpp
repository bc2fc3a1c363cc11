// The windows of a whole row of cells, where they all span the same earlier rows.
//
// This is window.hpp's queue of two stacks with a row of summaries in place of each summary, so it
// moves once for the row, and by vector operations. Values must be small, if there are any.
#pragma once

#include "arrays.hpp"

namespace grundy::dense {

/// A summary for each cell of a row.
struct Row {
    Word* seen;
    Worth* best;

    INLINE Summary operator[](Int column) const {
        return {small ? seen[column] : 0, outcomes ? best[column] : 0};
    }

    /// Becomes `other` joined with the `width` cells from `first` on. May write past the width.
    INLINE void set(Row other, Arrays arrays, Int first, Int width) const {
        for (Int i = 0; outcomes && i < width; i += sizeof(Lanes) / sizeof(Worth)) {
            const Lanes before = *reinterpret_cast<const Lanes*>(other.best + i);
            const Lanes next = *reinterpret_cast<const Lanes*>(arrays.worths + first + i);
            *reinterpret_cast<Lanes*>(best + i) = before < next ? next : before;
        }
#ifdef WITH_AVX2
        if constexpr (small && !(sums && results)) {
            using Halves [[gnu::vector_size(32)]] = unsigned;
            for (Int i = 0; i < width; i += 4) {
                unsigned four = 0;
                __builtin_memcpy(&four, arrays.values + first + i, 4);
                const Words values =
                    reinterpret_cast<Words>(Halves{} + four) >> Words{0, 8, 16, 24} & 63;
                *reinterpret_cast<Words*>(seen + i) =
                    *reinterpret_cast<const Words*>(other.seen + i) | (Words{} + 1) << values;
            }
            return;
        }
#endif
        for (Int i = 0; small && i < width; ++i) {
            seen[i] = other.seen[i] | arrays.summary(first + i).seen;
        }
    }
};

/// The rows that begin at origin + t * step, for t up to `high`. All zero is an empty slab.
struct Slab {
    Int origin, base, middle, high;
    /// An empty row, then the back stack's, then one for each t in [base, middle).
    Row rows;
    Int capacity;

    /// Makes `front` and `back` together sum up t in [from, to). False if memory is short.
    INLINE bool gather(Job* job, Arrays arrays, Int width, Int line, Int step, Int from, Int to,
                       Row& front, Row& back) {
        const Int pitch = (width + padding - 1) / padding * padding;
        const bool slides = line == origin && base <= from && from < high && high <= to;
        if (slides && from <= middle) {
            for (; high < to; ++high) {
                row(1, pitch).set(row(high > middle, pitch), arrays, line + high * step, width);
            }
        } else {
            // One that has not slid yet may be a prefix, which needs no front stack.
            const Int count = slides ? to - from : 0;
            if (count + 2 > capacity && !grow(job, 2 * count + 2, pitch)) return false;
            origin = line;
            base = from;
            middle = from + count;
            high = to;
            Row rest = row(0, pitch);
            for (Int t = to - 1; t >= from; --t) {
                const Row joined = row(slides ? 2 + t - from : 1, pitch);
                joined.set(rest, arrays, line + t * step, width);
                rest = joined;
            }
        }
        front = row(from < middle ? 2 + from - base : 0, pitch);
        back = row(high > middle, pitch);
        return true;
    }

private:
    INLINE Row row(Int number, Int pitch) const {
        return {small ? rows.seen + number * pitch : nullptr, rows.best + number * pitch};
    }

    __attribute__((noinline)) bool grow(Job* job, Int count, Int pitch) {
        const Row larger{allocate<Word>(job, small ? count * pitch : 1, true),
                         allocate<Worth>(job, count * pitch, true)};
        if (larger.seen == nullptr || larger.best == nullptr) return false;
        for (Int i = 0; i < pitch; ++i) larger.best[i] = no_move;
        rows = larger;
        capacity = count;
        return true;
    }
};

}  // namespace grundy::dense
