// Lists and sets of any length whose items are independent games: their values add by xor.
//
// For a list that is the Sprague-Grundy theorem. For a set, where a move turns one member off and
// some others over, it is the theorem of coin-turning games: two equal coins would cancel anyway.
//
// In misère play the list is played as Nim is, on the items' values, provided that no item splits
// and that an item of value 0 which has a move has one to 1. For then, where no value is above 1,
// an even number of ones always has a move to an odd number, unless play is over; an odd number has
// moves only to an even number, or to a single large value; and otherwise the xor rules as usual.
// The proviso holds if one item loses in misère play exactly when its value is 1.
#pragma once

#include "law/theorems/independence.hpp"

namespace grundy::app::theorems {

// These throw Unsupported unless the items are independent.

std::optional<Law> law_of_items(const LawQuestion& question, const FindSummandLaw& find_law);

/// For a claim that has the xor of a value for each item. `formula` is the claim's.
Decision decide_by_items(const LawQuestion& question, const ListDomain& domain,
                         const ListRules& rules, const Claim& claim, const ListFormula& formula);

/// The same where `start` makes each item a part of a sum.
Decision decide_by_parts(const LawQuestion& question, const ListDomain& domain, const Claim& claim);

}  // namespace grundy::app::theorems
