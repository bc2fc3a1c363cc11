// A few numbers on which the value depends, such as the counts of odd and even items. Over those
// the game is one of integers.
#pragma once

#include "law/guess/evidence.hpp"
#include "law/structure/enumeration.hpp"

namespace grundy::app::structure {

/// How far rows bear out that the value follows from a key.
struct Dependence {
    std::size_t classes = 0;   ///< of rows with equal keys
    std::size_t agreeing = 0;  ///< rows whose key an earlier row had
};

/// Nothing if equal keys have unequal values, or if chance explains that they do not.
std::optional<Dependence> dependence(const Column& values,
                                     const std::function<std::size_t(std::size_t row)>& key);

struct Summary {
    Measures measures;
    Dependence dependence;
};

/// Up to `count`, the plainest first.
std::vector<Summary> summaries(const Enumeration& terms, std::size_t count);

/// A formula over the names of `evidence` that has survived as one over the measures.
std::optional<guess::Formula> formula_over(const Summary& summary, const guess::Evidence& evidence,
                                           bool thorough);

}  // namespace grundy::app::structure
