// The cell being solved. The generated rules tell it of each of its moves.
//
// The rules define these before the text:
//     axes          how many coordinates a cell has
//     line_count    how many moves go along a line
//     offset_count  how many go by offsets that neighbouring cells share
#pragma once

#include "block.hpp"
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
    static constexpr int most_left = 1024;

    Range shared;
    int left_count;
    Int left[most_left];
};

struct Scratch {
    Block block;
    Offsets offsets[offset_count + 1];
    Window* windows[line_count + 1];
    Int window_masks[line_count + 1];
    /// Of large values: a cell has an option of value v if `stamps[v]` is its index plus one.
    unsigned* stamps;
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
    const ValueSet* sets[line_count + 1];

    INLINE bool stopped() const { return __atomic_load_n(stop, __ATOMIC_RELAXED) != 0; }

    /// The index of a point, or -1 unless it is in the box and comes before this cell.
    INLINE Int earlier(const Point& point) const {
        Word found = 0;
        UNROLLED for (int axis = 0; axis < axes; ++axis) {
            const Word offset = point[axis] - low[axis];
            if (axes > 1 && offset >= static_cast<Word>(extent[axis])) return -1;
            found += axis == axes - 1 ? offset : offset * stride[axis];
        }
        return found < static_cast<Word>(index) ? found : -1;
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
        [this](auto... cells) __attribute__((always_inline)) {
            if (((cells < 0) || ...)) return fail();
            option(cells...);
        }
        (earlier(parts)...);
    }

    /// A move after which the same player moves again.
    INLINE void move_again(const Point& point) {
        const Int cell = earlier(point);
        if (cell < 0 || arrays.worths[cell] == spoilt) return fail();
        options.join({0, static_cast<Worth>(-arrays.worths[cell])});
    }

    /// `count` cells in even steps.
    struct Run {
        Int first, step;
    };

    /// The run from one point to another, which differ by `count - 1` times `by`.
    INLINE Run run(const Point& first, const Point& last, const Point& by) {
        const Int cell = earlier(first);
        failed |= cell < 0 || earlier(last) < 0;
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

    /// `count` moves along a line. The first coordinate that changes, `axis`, grows by `by[axis]`.
    template <int line, int axis>
    INLINE void line_of(Int count, const Point& first, const Point& last, const Point& by) {
        const Run cells = run(first, last, by);
        if (count > short_line && !failed) {
            const Int from = static_cast<Word>(first[axis] - low[axis]) / by[axis];
            const Int origin = cells.first - from * cells.step;
            Window* const windows = scratch->windows[line] != nullptr
                                        ? scratch->windows[line]
                                        : create_windows(job, scratch, line, cells.step);
            Window& window = windows[origin & scratch->window_masks[line]];
            if (window.gather(job, arrays, origin, cells.step, from, from + count, options)) {
                if constexpr (large) sets[line] = &window.present;
                return;
            }
        }
        along(count, cells);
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
            return __builtin_ctzll(~(options.seen | shared) | Word{1} << 63);
        }
        for (Word word = 0;; ++word) {
            Word seen = 0;
            UNROLLED for (int line = 0; line < line_count; ++line) {
                if (sets[line] != nullptr) word = sets[line]->next_gap(word);
            }
            for (int left = 16;; ++word) {
                seen = offset_count > 0 && lane >= 0 ? scratch->block.values(lane, word) : 0;
                UNROLLED for (int line = 0; line < line_count; ++line) {
                    if (sets[line] != nullptr) seen |= sets[line]->levels[0][word];
                }
                if (~seen != 0 || --left == 0) break;
            }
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
        Worth worth = (Worth{0} | ... | arrays.worths[cells]);
        if (results && sizeof...(cells) > 1 && (worth & won_part) && (worth & lost_part)) {
            worth = spoilt;
        }
        options.join(summary_of(value, worth));
        if (large && playable(worth)) stamps[value] = index + 1;
    }

    /// The lines that cross one slice of the box have origins within about `step` of each other.
    __attribute__((noinline)) static Window* create_windows(Job* job, Scratch* scratch, int line,
                                                            Int step) {
        Int count = 1;
        while (count < (step == 1 ? 1 : 2 * step) && count < 1 << 18) count *= 2;
        scratch->window_masks[line] = count - 1;
        return scratch->windows[line] = allocate<Window>(job, count, false);
    }
};

}  // namespace grundy::dense
