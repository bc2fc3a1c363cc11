// The plainest lists and numbers within a point: a grid's lines, a tree's depths, a row's fields.
#pragma once

#include "domain/span.hpp"
#include "law/structure/view.hpp"

namespace grundy::app::structure {

/// Names for the variables of comprehensions, which hide none of a point's.
struct BoundNames {
    explicit BoundNames(const std::vector<std::string>& taken);

    Term x, y, z, w, i, j, row, unused;
};

struct Sources {
    /// Requires at least one point.
    Sources(const std::vector<Span>& spans, const std::vector<Case>& points);

    BoundNames bound;
    Measures scalars;  ///< the integers among the names
    Measures measures;
    std::vector<View> views;  ///< a name that is a list or a word comes first, and costs 1
    /// Lists of tuples, and lists of equal lengths side by side.
    std::vector<Records> records;
    /// The places in a grid of the cells that are odd, or that hold some letter.
    std::vector<Records> marked_cells;
};

}  // namespace grundy::app::structure
