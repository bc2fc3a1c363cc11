// The options that a run of neighbouring cells find at the same offsets, gathered for all at once.
// Each cell is a lane, and one offset gives each lane the next cell of a run in the arrays.
#pragma once

#include "planes.hpp"

namespace grundy::dense {

constexpr int max_lanes = 128;

/// All zero is an empty block.
struct Block {
    static constexpr int batch = 64;

    Worth best[max_lanes];
    /// Bit b of `planes[p][lane]` says that the lane has an option of value 8p + b.
    unsigned char (*planes)[max_lanes];
    Int plane_count;  ///< a multiple of 8
    int lanes;
    int waiting;
    Int runs[batch];

    /// No option has a value above `most`.
    void begin(Job* job, int lane_count, Int most) {
        lanes = lane_count;
        for (Worth& worth : best) worth = no_move;
        if constexpr (nimbers) {
            if (planes == nullptr) {
                planes = allocate<unsigned char[max_lanes]>(job, job->limit / 8, false);
            }
            plane_count = (most / 64 + 1) * 8;
            __builtin_memset(planes, 0, plane_count * max_lanes);
        }
    }

    /// The first lane has the option `cell`, the second the cell after it, and so on.
    INLINE void add(Arrays arrays, Int cell) {
        runs[waiting++] = cell;
        if (waiting == batch) finish(arrays);
    }

    __attribute__((noinline)) void finish(Arrays arrays) {
        for (int lane = 0; lane < lanes; lane += 32) {
            if constexpr (outcomes) gather_worths(arrays.worths + lane, best + lane);
            if constexpr (nimbers) gather_values(arrays, lane);
        }
        waiting = 0;
    }

    /// The values from 64 * `word` on.
    INLINE Word values(int lane, Word word) const {
        if (static_cast<Int>(word) * 8 >= plane_count) return 0;
        Word bits = 0;
        UNROLLED for (int i = 0; i < 8; ++i) bits |= Word{planes[word * 8 + i][lane]} << 8 * i;
        return bits;
    }

private:
    INLINE void gather_worths(const Worth* worths, Worth* out) const {
        constexpr int count = sizeof(Worth);
        Lanes most[count];
        UNROLLED for (int i = 0; i < count; ++i) most[i] = reinterpret_cast<Lanes*>(out)[i];
        for (int run = 0; run < waiting; ++run) {
            UNROLLED for (int i = 0; i < count; ++i) {
                const Lanes next = reinterpret_cast<const Lanes*>(worths + runs[run])[i];
                most[i] = most[i] < next ? next : most[i];
            }
        }
        UNROLLED for (int i = 0; i < count; ++i) reinterpret_cast<Lanes*>(out)[i] = most[i];
    }

    INLINE void gather_values(Arrays arrays, int first) {
#ifdef WITH_AVX2
        if constexpr (sizeof(Value) == 1 && !(sums && results)) {
            return gather_bytes(arrays.values + first, first);
        }
#endif
        const int count = least(32, lanes - first);
        unsigned char* const out = planes[0] + first;
        for (int run = 0; run < waiting; ++run) {
            const Int cell = runs[run] + first;
            UNROLLED for (int lane = 0; lane < count; ++lane) {
                if (!playable(arrays.worth(cell + lane))) continue;
                const Word value = arrays.values[cell + lane];
                out[value / 8 * max_lanes + lane] |= 1U << value % 8;
            }
        }
    }

#ifdef WITH_AVX2
    void gather_bytes(const Value* values, int first) {
        Spread options[batch];
        for (int run = 0; run < waiting; ++run) {
            options[run] = spread(*reinterpret_cast<const Bytes*>(values + runs[run]));
        }
        for (Int plane = 0; plane < plane_count; plane += 8) {
            Bytes seen[8] = {};
            for (int run = 0; run < waiting; ++run) mark(seen, plane, options[run]);
            UNROLLED for (int i = 0; i < 8; ++i) {
                *reinterpret_cast<Bytes*>(planes[plane + i] + first) |= seen[i];
            }
        }
    }
#endif
};

}  // namespace grundy::dense
