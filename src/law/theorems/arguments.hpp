// Positions whose arguments fall into groups that no move connects: a sum of one game a group.
#pragma once

#include "law/theorems/theorems.hpp"

namespace grundy::app::theorems {

/// A proved law, if there are several groups and each has a proved law of Grundy values. Throws
/// Unsupported and TooLarge.
std::optional<Law> law_of_groups(const LawQuestion& question, const FindSummandLaw& find_law);

std::shared_ptr<const Strategy> restore_groups(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::theorems
