// The options along one line of the box, kept from cell to cell.
//
// A window is the cells origin + t * step for t in [low, high). Moving it costs as much as its ends
// move, if its high end does not fall; otherwise it is built anew. It remembers only cells that are
// solved, so any window may be moved anywhere: how lines share windows affects nothing but speed.
#pragma once

#include "value_set.hpp"

namespace grundy::dense {

/// A summary in as little memory as will do.
struct Suffix {
    Seen seen;
    Worth best;

    INLINE operator Summary() const { return {seen, best}; }
};

/// All zero is an empty window.
struct Window {
    Int origin, low, high;
    // A queue of two stacks: `suffixes[t - base]` sums up [t, middle), and `back` [middle, high).
    Int base, middle;
    Summary back;
    Suffix* suffixes;
    Int capacity;
    // Of large values. They are counted only from the first time that one leaves.
    ValueSet present;
    unsigned* counts;

    /// Joins the cells for t in [from, to) to `gathered`. False if memory is short.
    INLINE bool gather(Job* job, Arrays arrays, Int line, Int step, Int from, Int to,
                       Summary& gathered) {
        if (__builtin_expect(line == origin && to == high + 1, true)) {
            // The two commonest moves: a prefix grows by one, or a window slides by one.
            if (from == low && from == middle && from < high) {
                enter(arrays, line + high++ * step, back);
                gathered.join(back);
                return true;
            }
            if (from == low + 1 && from < middle && (!large || counts != nullptr)) {
                if constexpr (large) leave(arrays, line + low * step);
                low = from;
                enter(arrays, line + high++ * step, back);
                gathered.join(suffixes[from - base]);
                gathered.join(back);
                return true;
            }
        }
        Summary found;
        const bool moved = move(job, arrays, line, step, from, to, found);
        gathered.join(found);
        return moved;
    }

private:
    __attribute__((noinline)) bool move(Job* job, Arrays arrays, Int line, Int step, Int from,
                                        Int to, Summary& gathered) {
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

    INLINE void enter(Arrays arrays, Int cell, Summary& summary) {
        summary.join(arrays.summary(cell));
        if (!large || !playable(arrays.worth(cell))) return;
        if (counts != nullptr) ++counts[arrays.values[cell]];
        present.add(arrays.values[cell]);
    }

    INLINE void leave(Arrays arrays, Int cell) {
        if (!playable(arrays.worth(cell))) return;
        const Value value = arrays.values[cell];
        if (counts == nullptr || --counts[value] == 0) present.remove(value);
    }

    /// Makes the window begin at `from` and end by `to`.
    bool jump(Job* job, Arrays arrays, Int line, Int step, Int from, Int to) {
        if (large && present.words == nullptr) {
            present = ValueSet::create(job, true);
            if (present.words == nullptr) return false;
        }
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
            auto* const larger = allocate<Suffix>(job, 2 * (high - low), true);
            if (larger == nullptr) return false;
            suffixes = larger;
            capacity = 2 * (high - low);
        }
        Summary rest;
        Suffix* out = suffixes + (high - low);
        for (Int cell = origin + (high - 1) * step; out != suffixes; cell -= step) {
            rest.join(arrays.summary(cell));
            *--out = {static_cast<Seen>(rest.seen), static_cast<Worth>(rest.best)};
        }
        base = low;
        middle = high;
        back = {};
        return true;
    }
};

}  // namespace grundy::dense
