// Writes a repeating table as a function.
#pragma once

#include "law/automata/domain.hpp"
#include "law/claim.hpp"
#include "law/periodic/pattern.hpp"

namespace grundy::app::periodic {

/// A claim that equals the pattern. It repeats by its form, and is
/// run over two periods. The cells are Grundy values, or outcomes: loss 0, draw 1 and win 2.
Claim printed(const Pattern& pattern, ClaimKind kind, const automata::Domain& domain);

/// The body of such a claim, for a pattern of one axis that repeats.
Block sequence_body(const Pattern& pattern, ClaimKind kind, const std::string& name);

}  // namespace grundy::app::periodic
