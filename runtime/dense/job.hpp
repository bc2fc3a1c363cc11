// What the command and a generated loop share.
#pragma once

namespace grundy::dense {

using Int = long long;

constexpr int max_axes = 8;
/// Coordinates and parameters are smaller than this in magnitude.
constexpr Int coordinate_bound = Int{1} << 31;
/// So is every value of a term, or else the rules count as failed there.
constexpr Int value_bound = Int{1} << 62;
/// Vector loads may read this many cells past the end of an array.
constexpr Int padding = 32;

/// A box of cells, the last axis running fastest, and the arrays that hold what is known of them.
struct Job {
    Int low[max_axes];
    Int extent[max_axes];
    /// The part of each row to solve, counted from its start. Cells after it count as outside.
    Int first_column, end_column;
    const Int* parameters;
    void* values;
    void* worths;
    /// A power of two. The loop stops at a cell whose value would be `limit - 1` or more.
    Int limit;
    /// The greatest value so far, if the loop has a use for it.
    Int greatest;
    /// The loop's own memory between calls, or null to begin afresh.
    void* scratch;
    /// Zeroed memory aligned to 64 bytes, which lives as long as `scratch`. Null if `optional` and
    /// too much is in use.
    void* (*allocate)(Job* job, Int bytes, bool optional);
    /// The loop stops soon after this byte becomes nonzero.
    const unsigned char* stop;
};

/// Solves the job's cells from `begin` up to `end`, and returns the first that it left unsolved.
using Fill = Int(Job* job, Int begin, Int end);

/// What a cell is worth to the player who moves there; that player picks the greatest.
///
/// A loss in r moves is worth `lost - r`, a win in r moves `r - lost`, and a draw 0. In one byte
/// there is no remoteness: r is 0. A cell is `spoilt` if its rules raise or overflow, or if it has
/// a move to a spoilt cell, a later cell or out of the box. So a cell that is not spoilt has been
/// solved from all that it can reach, whatever the box and the order.
template <class Worth>
struct Worths {
    static constexpr Worth spoilt = sizeof(Worth) == 1 ? 0x7f : 0x7fffffff;
    static constexpr Worth lost = spoilt - 1;
    static constexpr Worth no_move = -spoilt;
};

/// In a sum, a part's worth is 0, spoilt or one of these, and an option's is the or of its parts'.
/// A hot part has a move that wins at once; see grundy/search/grundy_search.hpp.
enum Ending : signed char { hot_part = 1, won_part = 2, lost_part = 4 };

}  // namespace grundy::dense
