// The options along one line of the box, kept from cell to cell.
//
// A window is the cells origin + t * step for t in [low, high). Moving it costs as much as its ends
// move, if its high end does not fall; otherwise it is built anew. It remembers only cells that are
// solved, so any window may be moved anywhere: how lines share windows affects nothing but speed.
#pragma once

#include "arrays.hpp"

namespace grundy::dense {

/// A set of values that finds its gaps quickly. A bit of each level says that a word of the level
/// below is full. The greatest value is never present, so no search runs off the end.
struct ValueSet {
    Word* levels[3];

    bool create(Job* job) {
        const Int words = job->limit / 64 + 1;
        levels[0] = allocate<Word>(job, words + words / 64 + words / 4096 + 2, true);
        if (levels[0] == nullptr) return false;
        levels[1] = levels[0] + words;
        levels[2] = levels[1] + words / 64 + 1;
        return true;
    }

    INLINE void add(Word value) {
        UNROLLED for (Word* level : levels) {
            if (~(level[value / 64] |= Word{1} << value % 64) != 0) return;
            value /= 64;
        }
    }

    INLINE void remove(Word value) {
        UNROLLED for (Word* level : levels) {
            level[value / 64] &= ~(Word{1} << value % 64);
            value /= 64;
        }
    }

    /// The first word, from `word` on, that is not full.
    INLINE Word next_gap(Word word) const {
        if (const Word open = ~levels[1][word / 64] >> word % 64)
            return word + __builtin_ctzll(open);
        Word group = word / 64 + 1;
        while (~levels[2][group / 64] >> group % 64 == 0) group = (group | 63) + 1;
        group += __builtin_ctzll(~levels[2][group / 64] >> group % 64);
        return group * 64 + __builtin_ctzll(~levels[1][group]);
    }
};

/// All zero is an empty window.
struct Window {
    Int origin, low, high;
    // A queue of two stacks: `suffixes[t - base]` sums up [t, middle), and `back` [middle, high).
    Int base, middle;
    Summary back;
    Summary* suffixes;
    Int capacity;
    // Of large values. They are counted only from the first time that one leaves.
    ValueSet present;
    unsigned* counts;

    /// Joins the cells for t in [from, to) to `gathered`. False if memory is short.
    INLINE bool gather(Job* job, Arrays arrays, Int line, Int step, Int from, Int to,
                       Summary& gathered) {
        const bool slides = line == origin && low <= from && from < high && high <= to;
        if (!slides || (large && counts == nullptr && from != low)) {
            if (!jump(job, arrays, line, step, from, to)) return false;
        }
        if constexpr (large) {
            for (Int t = low; t < from; ++t) leave(arrays, line + t * step);
        }
        Summary newest = back;
        for (Int t = high; t < to; ++t) enter(arrays, line + t * step, newest);
        back = newest;
        low = from;
        high = to;
        if (from > middle && !turn_over(job, arrays, step)) return false;
        if (from < middle) gathered.join(suffixes[from - base]);
        gathered.join(back);
        return true;
    }

private:
    INLINE void enter(Arrays arrays, Int cell, Summary& summary) {
        summary.join(arrays.summary(cell));
        if (!large || !playable(arrays.worths[cell])) return;
        if (counts != nullptr) ++counts[arrays.values[cell]];
        present.add(arrays.values[cell]);
    }

    INLINE void leave(Arrays arrays, Int cell) {
        if (!playable(arrays.worths[cell])) return;
        const Value value = arrays.values[cell];
        if (counts == nullptr || --counts[value] == 0) present.remove(value);
    }

    /// Makes the window begin at `from` and end by `to`.
    __attribute__((noinline)) bool jump(Job* job, Arrays arrays, Int line, Int step, Int from,
                                        Int to) {
        if (large && present.levels[0] == nullptr && !present.create(job)) return false;
        const bool overlaps = line == origin && low < high && from < high && high <= to;
        if (overlaps && from < low && middle == low) {
            for (Int t = from; t < low; ++t) enter(arrays, line + t * step, back);
            low = base = middle = from;
            return true;
        }
        if constexpr (large) {
            for (Int t = low; t < high; ++t) leave(arrays, origin + t * step);
            high = low;
            if (overlaps && counts == nullptr) counts = allocate<unsigned>(job, job->limit, true);
        }
        origin = line;
        low = high = base = middle = from;
        back = {};
        return true;
    }

    /// Moves the whole window to the front stack.
    INLINE bool turn_over(Job* job, Arrays arrays, Int step) {
        if (high - low > capacity) {
            auto* const larger = allocate<Summary>(job, 2 * (high - low), true);
            if (larger == nullptr) return false;
            suffixes = larger;
            capacity = 2 * (high - low);
        }
        Summary rest;
        Summary* out = suffixes + (high - low);
        for (Int cell = origin + (high - 1) * step; out != suffixes; cell -= step) {
            rest.join(arrays.summary(cell));
            *--out = rest;
        }
        base = low;
        middle = high;
        back = {};
        return true;
    }
};

}  // namespace grundy::dense
