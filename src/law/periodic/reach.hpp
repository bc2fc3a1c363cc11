// Establishes, from the guarded moves, the hypotheses of the periodicity theorem.
//
// For each unbounded variable x there must be a step, a threshold and a reach such that:
// 1. the parts that a move leaves total at least x - reach in that variable;
// 2. if one of those parts has at least the threshold, then adding the step to both it and x turns
//    moves into moves, and nothing else into one;
// 3. from the threshold on, adding the step to x does not change `result`.
// Automata decide each of these for all numbers.
#pragma once

#include "law/automata/proof_context.hpp"

namespace grundy::app::periodic {

/// The hypotheses for one variable; a move leaves at most `parts` parts.
struct Reach {
    std::int64_t step = 1, threshold = 0, reach = 0, parts = 1;

    /// From here on x and x + period have options of the same values, if the values repeat.
    ///
    /// Among the parts left from x + period one is at least start + period, and among those left
    /// from x one is at least start. Changing that part by the period pairs the moves off.
    /// Requires start >= threshold, and a period that the step divides.
    [[nodiscard]] std::int64_t settled_from(std::int64_t start, std::int64_t period) const {
        return parts * start + (parts - 1) * period + reach;
    }
};
using Reaches = OrderedMap<std::string, Reach>;

/// The unbounded variables. Throws Unsupported unless every form has the same ones.
std::vector<std::string> long_variables(const automata::ProofContext& context);

/// Throws Unsupported or TooLarge if the hypotheses cannot be proved.
Reaches establish(const automata::ProofContext& context);

}  // namespace grundy::app::periodic
