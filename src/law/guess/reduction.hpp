// Finds that the values depend on fewer integers than there are names.
#pragma once

#include "law/guess/evidence.hpp"

namespace grundy::app::guess {

/// Integers on which alone the values seem to depend.
struct Reduction {
    std::vector<std::string> names;
    Features definitions;

    /// What `learn` finds over those integers, if it survives as a formula over the evidence's own.
    std::optional<Formula> formula(
        Evidence& evidence, const std::function<std::optional<Formula>(Evidence&)>& learn) const;
};

/// Drops names, and puts differences, sums, products or quotients in place of pairs, while the
/// first level allows it. Nothing if it never does.
std::optional<Reduction> fewer_names(const Evidence& evidence);

/// Puts the least and the greatest in place of two names that can be swapped.
std::optional<Reduction> sorted_pair(const Evidence& evidence);

}  // namespace grundy::app::guess
