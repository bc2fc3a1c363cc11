// Take between 1 and most(n), where most rises by at most 1 as n does, and never falls.
//
// The values of n - most(n), ..., n are then 0..most(n) in some order. So where most rises the
// value is most(n), and elsewhere it is the one that has just left the window: that of n - most(n)
// - 1.
#pragma once

#include "law/law.hpp"

namespace grundy::app::theorems {

/// Throws Unsupported or TooLarge if the hypotheses cannot be proved.
Law sliding_window_law(const LawQuestion& question);

std::shared_ptr<const Strategy> restore_sliding(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::theorems
