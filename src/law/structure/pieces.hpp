// Sums that the rules do not declare: Grundy values that are a xor over items, runs, gaps or cells.
//
// Whatever a piece is worth, each row gives a linear equation over GF(2) in those worths. A way of
// cutting into pieces is right if the equations agree, though they far outnumber the pieces.
#pragma once

#include <map>

#include "law/structure/enumeration.hpp"

namespace grundy::app::structure {

struct PieceSum {
    Records pieces;
    /// The integers among the names, if a piece's worth depends on them.
    Terms scalars;
    /// By the scalars, and then the fields of a piece.
    std::map<Column, std::int64_t> worths;
    std::size_t confirming_rows = 0;  ///< of several pieces, whose equations followed from others
};

/// Up to `count`, the plainest first, whose pieces cost `min_cost` to `max_cost`. Requires that the
/// values are Grundy values.
std::vector<PieceSum> piece_sums(const Enumeration& terms, int min_cost, int max_cost,
                                 std::size_t count);

}  // namespace grundy::app::structure
