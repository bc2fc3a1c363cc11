// Recognises the moves that have quicker ways than one by one, and brings others to their shape.
#pragma once

#include <optional>
#include <vector>

#include "engine/dense/job.hpp"
#include "term/guarded.hpp"

namespace grundy::app::dense {

/// At each point of `scope`, a move to the sum of `parts`, each a term for every variable. A name
/// that is none of the rules' begins with `#`.
struct FlatMove {
    Scope scope;
    std::vector<Terms> parts = {};
    bool again = false;

    [[nodiscard]] Terms terms() const;
};

/// How much each variable grows with one step.
using Direction = OrderedMap<std::string, Int>;
using Slopes = std::vector<Int>;

/// How much `term` grows with each step, if that is plainly a constant.
std::optional<Int> slope(const Term& term, const Direction& direction);

/// With the linear conditions on each loop's variable turned into its bounds.
FlatMove tightened(FlatMove move);

/// With each large group that differs only in its numbers made a loop, which may index tuples.
std::vector<FlatMove> rolled(const std::vector<FlatMove>& moves);

/// The step of each part, if all go in even steps throughout the innermost loop.
std::optional<std::vector<Slopes>> steps_of(const FlatMove& move);

/// Whether its options are all the cells of one stretch of a line.
bool is_line(const FlatMove& move);

/// Whether a step of the position moves each option alike, and each condition one way only.
/// `direction` has every variable, in their order.
bool keeps_offsets(const FlatMove& move, const Direction& direction);

}  // namespace grundy::app::dense
