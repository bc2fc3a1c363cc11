// Solves cells in the order of their indices.
//
// `Rules` has `visit(cell, here)`, which makes the moves, `begin_row(cell, here)`, which moves the
// slabs, and `share(cell, here, lanes)`, which calls `share_offsets` for each of its `Loop`s.
// A `Loop` has static members:
//     number                           its place in Scratch::offsets
//     range(rules, here, failed)       the values of its variable
//     holds(rules, here, turn, failed) a bit for each of its conditions; `always` has them all
//     target(rules, here, turn, failed)
// Along the last axis each condition changes at most once, and the target keeps its distance.
#pragma once

#include "cell.hpp"

namespace grundy::dense {

/// Gives the block the moves of a loop that all its lanes have, and that lead to solved cells.
template <class Loop, class Rules>
__attribute__((noinline)) void share_offsets(const Rules rules, const Cell cell, const Point first,
                                             int lanes) {
    Offsets& offsets = cell.scratch->offsets[Loop::number];
    bool failed = false;
    Point last = first;
    Range shared = Loop::range(rules, first, failed);
    for (int lane = 1; lane < lanes; ++lane) {
        ++last.at[axes - 1];
        const Range range = Loop::range(rules, last, failed);
        shared = {greatest(shared.first, range.first), least(shared.last, range.last)};
    }
    if (shared.last - shared.first > 1 << 24) shared.last = shared.first - 1;
    offsets.left_count = 0;
    Int turn = shared.first;
    for (; turn <= shared.last && (turn % 4096 != 0 || !cell.stopped()); ++turn) {
        const unsigned at_first = Loop::holds(rules, first, turn, failed);
        const unsigned at_last = Loop::holds(rules, last, turn, failed);
        const bool everywhere = (at_first & at_last) == Loop::always;
        Int from = 0;
        const bool solved = everywhere &&
                            cell.is_earlier(Loop::target(rules, last, turn, failed), from) &&
                            cell.is_earlier(Loop::target(rules, first, turn, failed), from);
        if (failed) break;
        if (solved) {
            cell.scratch->block.add(cell.arrays, from);
        } else if ((at_first | at_last) == Loop::always) {
            if (offsets.left_count == Offsets::max_left) break;
            offsets.left[offsets.left_count++] = turn;
        }
    }
    offsets.shared = {shared.first, turn - 1};
}

/// What a cell is worth, given the best worth among its options. Requires that to be unspoilt.
INLINE Int worth_from(Int best) {
    if constexpr (sums) return best >= lost_part ? hot_part : 0;
    if ((misere || sizeof(Worth) == 1) && best == no_move) return misere ? -lost : lost;
    if constexpr (sizeof(Worth) == 1) return -best;
    return results ? (best > 0) - (best < 0) - best : (best >> 63 | 1) - best;
}

INLINE Cell first_cell(Job* job, Int index, Point& here) {
    if (job->scratch == nullptr) {
        Scratch* const scratch = allocate<Scratch>(job, 1, false);
        if constexpr (large) {
            scratch->stamps = allocate<unsigned>(job, job->limit + 1, false);
            scratch->nothing = ValueSet::create(job, false);
        }
        job->scratch = scratch;
    }
    Cell cell;
    cell.job = job;
    cell.scratch = static_cast<Scratch*>(job->scratch);
    cell.arrays = {static_cast<Value*>(job->values), static_cast<Worth*>(job->worths)};
    cell.stamps = cell.scratch->stamps;
    cell.stop = job->stop;
    cell.index = index;
    Int stride = 1;
    UNROLLED for (int axis = axes - 1; axis >= 0; --axis) {
        cell.low[axis] = job->low[axis];
        cell.extent[axis] = axis == axes - 1 ? job->end_column : job->extent[axis];
        cell.stride[axis] = stride;
        here.at[axis] = job->low[axis] + index / stride % job->extent[axis];
        stride *= job->extent[axis];
    }
    return cell;
}

/// False if the cell has to wait for a higher limit, or the job was stopped.
template <class Rules>
INLINE bool solve(const Rules& rules, Cell& cell, const Point& here, Word limit, Int& most) {
    cell.failed = cell.ended = false;
    cell.options = {};
    if constexpr (large) {
        UNROLLED for (ValueSet& set : cell.sets) set = cell.scratch->nothing;
    }
    if (offset_count > 0 && cell.lane >= 0) cell.options.best = cell.scratch->block.best[cell.lane];
    rules.visit(cell, here);
    if (UNLIKELY(cell.failed) || UNLIKELY(outcomes && cell.options.best == spoilt)) {
        if constexpr (nimbers) cell.arrays.values[cell.index] = 0;
        if constexpr (outcomes) cell.arrays.worths[cell.index] = spoilt;
        return !cell.stopped();
    }
    const Int worth = results && cell.ended ? cell.options.best : worth_from(cell.options.best);
    if constexpr (nimbers) {
        const Word value = playable(worth) ? cell.mex() : 0;
        if (UNLIKELY(value >= (small ? 63 : limit - 1))) return false;
        cell.arrays.values[cell.index] = value;
        if constexpr (offset_count > 0) most = greatest(most, value);
    }
    if constexpr (outcomes) cell.arrays.worths[cell.index] = worth;
    return true;
}

template <class Rules>
INLINE Int sweep(Job* job, const Rules rules, Int begin, Int end) {
    constexpr int inner = axes - 1;
    constexpr Int fewest_lanes = 16;
    Point here;
    Cell cell = first_cell(job, begin, here);
    const Word limit = job->limit;
    while (cell.index < end) {
        Int count = least(end - cell.index, cell.low[inner] + cell.extent[inner] - here[inner]);
        cell.lane = -1;
        UNROLLED for (Row& front : cell.fronts) front.best = nullptr;
        rules.begin_row(cell, here);
        if (offset_count > 0 && count >= fewest_lanes) {
            count = least(count, max_lanes);
            cell.lane = 0;
            cell.scratch->block.begin(job, count, job->greatest);
            rules.share(cell, here, count);
            cell.scratch->block.finish(cell.arrays);
        }
        for (const Int last = cell.index + count; cell.index < last; ++cell.index) {
            if (!solve(rules, cell, here, limit, job->greatest)) return cell.index;
            ++here.at[inner];
            cell.lane += offset_count > 0 && cell.lane >= 0;
        }
        UNROLLED for (int axis = inner; axis > 0; --axis) {
            if (here[axis] < cell.low[axis] + cell.extent[axis]) break;
            here.at[axis] = cell.low[axis] + (axis == inner ? job->first_column : 0);
            if (axis == inner)
                cell.index += job->extent[inner] - job->end_column + job->first_column;
            ++here.at[axis - 1];
        }
        if (cell.stopped()) break;
    }
    return cell.index;
}

}  // namespace grundy::dense
