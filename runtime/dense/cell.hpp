// The cell being solved. The generated rules tell it of each of its moves.
//
// The rules define these before the text:
//     axes          how many coordinates a cell has
//     line_count    how many moves go along a line
//     offset_count  how many go by offsets that neighbouring cells share
#pragma once

#include "block.hpp"
#include "pairs.hpp"
#include "slab.hpp"
#include "window.hpp"

namespace grundy::dense {

struct Point {
    Int at[axes];

    INLINE Int operator[](int axis) const { return at[axis]; }
};

/// The values of a loop's variable, both ends included.
struct Range {
    Int first, last;
};

/// The steps of one loop that a block has dealt with: those of `shared` that are not `left`.
struct Offsets {
    static constexpr int max_left = 1024;

    Range shared;
    int left_count;
    Int left[max_left];
};

/// An item for each of the lines that cross one slice of the box.
template <class Item>
struct Slots {
    Item* items;
    Int mask;

    /// Such lines have origins within about `step` of each other.
    INLINE Item& of(Job* job, Int origin, Int step) {
        if (UNLIKELY(items == nullptr)) create(job, step);
        return items[origin & mask];
    }

private:
    __attribute__((noinline)) void create(Job* job, Int step) {
        Int count = 1;
        while (count < (step == 1 ? 1 : 2 * step) && count < 1 << 18) count *= 2;
        items = allocate<Item>(job, count, false);
        mask = count - 1;
    }
};

struct Scratch {
    Block block;
    Offsets offsets[offset_count + 1];
    Slots<Window> windows[line_count + 1];
    Slots<Slab> slabs[line_count + 1];
    /// Of large values: a cell has an option of value v if `stamps[v]` is its index plus one.
    unsigned* stamps;
    ValueSet nothing;
};

struct Cell {
    /// Up to this length a line is quicker to read than to keep in a window.
    static constexpr Int short_line = large ? 12 : 6;

    Job* job;
    Scratch* scratch;
    Arrays arrays;
    unsigned* stamps;
    const unsigned char* stop;
    Int low[axes], extent[axes], stride[axes];

    Int index;
    int lane;  ///< in the block; negative if there is none
    bool failed;
    bool ended;
    Summary options;
    ValueSet sets[line_count + 1];
    Row fronts[line_count + 1], backs[line_count + 1];
    Int last_rows[line_count + 1];

    INLINE bool stopped() const { return __atomic_load_n(stop, __ATOMIC_RELAXED) != 0; }

    /// Whether a point is in the box and comes before this cell; if so, `cell` is its index.
    INLINE bool is_earlier(const Point& point, Int& cell) const {
        Word found = 0;
        UNROLLED for (int axis = 0; axis < axes; ++axis) {
            const Word offset = point[axis] - low[axis];
            if (axes > 1 && UNLIKELY(offset >= static_cast<Word>(extent[axis]))) return false;
            found += axis == axes - 1 ? offset : offset * stride[axis];
        }
        cell = found;
        return !UNLIKELY(found >= static_cast<Word>(index));
    }

    INLINE void fail() { failed = true; }

    /// The game ends here: 1 is a win for the player to move, -1 a loss and 0 a draw.
    INLINE void end(int sign) {
        ended = true;
        failed |= sums && sign == 0;
        options.best = sums ? (sign > 0 ? won_part : lost_part) : -sign * lost;
    }

    /// Whether to go on with a loop.
    INLINE bool continues(Int turn) {
        failed |= turn % 4096 == 0 && stopped();
        return !failed;
    }

    /// A move to the sum of `parts`.
    template <class... Points>
    INLINE void move(const Points&... parts) {
        const auto reach = [&](auto... cells) __attribute__((always_inline)) {
            if (!(is_earlier(parts, cells) && ...)) return fail();
            option(cells...);
        };
        reach((static_cast<void>(parts), Int{0})...);
    }

    /// A move after which the same player moves again.
    INLINE void move_again(const Point& point) {
        Int cell = 0;
        if (!is_earlier(point, cell) || arrays.worths[cell] == spoilt) return fail();
        options.join({0, -arrays.worths[cell]});
    }

    /// `count` cells in even steps.
    struct Run {
        Int first, step;
    };

    /// The run from one point to another, which differ by `count - 1` times `by`.
    INLINE Run run(const Point& first, const Point& last, const Point& by) {
        Int cell = 0;
        if (!is_earlier(last, cell) || !is_earlier(first, cell)) fail();
        Int step = 0;
        UNROLLED for (int axis = 0; axis < axes; ++axis) {
            step += axis == axes - 1 ? by[axis] : by[axis] * stride[axis];
        }
        return {cell, step};
    }

    /// `count` moves, each to the sum of the next cells of all the runs.
    template <class... Runs>
    INLINE void along(Int count, Runs... runs) {
        if (failed || (count > 4096 && !continues(0))) return;
        _Pragma("GCC unroll 2") for (; count > 0; --count) {
            option(runs.first...);
            ((runs.first += runs.step), ...);
        }
    }

    /// Like `along`, for two parts.
    INLINE void splits(Int count, Run one, Run other) {
        if (failed) return;
        const bool opposite = one.step == -other.step;
        // The second half of a symmetric split repeats the first.
        if (opposite && other.first == one.first + (count - 1) * one.step) count = (count + 1) / 2;
#ifdef WITH_AVX2
        if (small && opposite && magnitude(one.step) == 1 && count >= 32) {
            return options.join(one.step > 0 ? gather_pairs(arrays, one.first, other.first, count)
                                             : gather_pairs(arrays, other.first, one.first, count));
        }
#endif
        along(count, one, other);
    }

    /// `count` moves along a line. The first coordinate that changes, `axis`, grows by `by[axis]`.
    template <int line, int axis>
    INLINE void line_of(Int count, const Point& first, const Point& last, const Point& by) {
        const Run cells = run(first, last, by);
        if (count > short_line && !failed) {
            const Int from = static_cast<Word>(first[axis] - low[axis]) / by[axis];
            const Int origin = cells.first - from * cells.step;
            Window& window = scratch->windows[line].of(job, origin, cells.step);
            if (window.gather(job, arrays, origin, cells.step, from, from + count, options)) {
                if constexpr (large) sets[line] = window.present;
                return;
            }
        }
        along(count, cells);
    }

    /// Like `line_of`, for all the cells of this row and whatever their targets' last coordinates.
    template <int line, int axis>
    INLINE void slab_of(Int count, Point first, Point last, const Point& by) {
        const Int width = extent[axes - 1];
        if (large || width < 4) return;
        first.at[axes - 1] = low[axes - 1];
        last.at[axes - 1] = low[axes - 1] + width - 1;
        const Run cells = run(first, last, by);
        if (failed || count == 1) return;
        const Int from = static_cast<Word>(first[axis] - low[axis]) / by[axis];
        const Int origin = cells.first - from * cells.step;
        Slab& slab = axes == 2 && by[axis] == 1
                         ? scratch->slabs[line].of(job, 0, 1)
                         : scratch->slabs[line].of(job, origin / stride[axes - 2],
                                                   cells.step / stride[axes - 2]);
        // The last row is left out: it may be so new that a vector load of it would stall.
        const Int to = from + count - 1;
        last_rows[line] = origin + to * cells.step;
        slab.gather(job, arrays, width, origin, cells.step, from, to, fronts[line], backs[line]);
    }

    INLINE bool has_slab(int line) const {
        return !large && !UNLIKELY(fronts[line].best == nullptr);
    }

    /// The moves along a line that `has_slab`, to cells with this last coordinate.
    INLINE void column(int line, Int coordinate) {
        const Word offset = coordinate - low[axes - 1];
        if (UNLIKELY(offset >= static_cast<Word>(extent[axes - 1]))) return fail();
        options.join(fronts[line][offset]);
        options.join(backs[line][offset]);
        options.join(arrays.summary(last_rows[line] + offset));
    }

    /// The moves of a loop that may have offsets in the block; see sweep.hpp for `Loop`.
    template <class Loop, class Rules>
    INLINE void offsets(const Rules& rules, const Point& here) {
        const Range all = Loop::range(rules, here, failed);
        const Offsets& done = scratch->offsets[Loop::number];
        const bool shares = lane >= 0 && done.shared.first <= done.shared.last;
        const auto step = [&](Int turn) __attribute__((always_inline)) {
            if (Loop::holds(rules, here, turn, failed) == Loop::always) {
                move(Loop::target(rules, here, turn, failed));
            }
        };
        if (shares) {
            for (int i = 0; i < done.left_count; ++i) step(done.left[i]);
        }
        for (Int turn = all.first;; ++turn) {
            if (shares && turn == done.shared.first) turn = done.shared.last + 1;
            if (turn > all.last || !continues(turn)) return;
            step(turn);
        }
    }

    /// The least value that no option has; the limit less one, or more, if that is too large.
    INLINE Word mex() const {
        if constexpr (small) {
            const Word shared = offset_count > 0 && lane >= 0 ? scratch->block.values(lane, 0) : 0;
            const Word open = ~(options.seen | shared);
            return open == 0 ? 64 : __builtin_ctzll(open);
        }
        for (Word word = 0;; ++word) {
            if constexpr (line_count > 0) word = next_gap<line_count>(sets, word);
            Word seen = offset_count > 0 && lane >= 0 ? scratch->block.values(lane, word) : 0;
            UNROLLED for (int line = 0; line < line_count; ++line) seen |= sets[line].words[word];
            for (Word open = ~seen; open != 0; open &= open - 1) {
                const Word value = word * 64 + __builtin_ctzll(open);
                if (stamps[value] != static_cast<unsigned>(index + 1)) return value;
            }
        }
    }

private:
    template <class... Cells>
    INLINE void option(Cells... cells) {
        const Word value = (Word{0} ^ ... ^ arrays.value(cells));
        Int worth = (Int{0} | ... | arrays.worth(cells));
        if (results && sizeof...(cells) > 1 && (worth & won_part) && (worth & lost_part)) {
            worth = spoilt;
        }
        options.join(summary_of(value, worth));
        if (large && playable(worth)) stamps[value] = index + 1;
    }
};

}  // namespace grundy::dense
