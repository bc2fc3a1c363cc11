// Loops recast for automata, whose tracks hold natural numbers and cannot be exponents.
#pragma once

#include "law/automata/formulas.hpp"

namespace grundy::app::automata {

/// The same moves. Each loop that might start below zero counts from zero, and a loop over
/// exponents becomes one over the powers.
GuardedMove counting_up(Translator& translator, GuardedMove move);

/// Throws Unsupported unless the obligations hold wherever `context` does.
void require(Translator& translator, const Term& context,
             const std::vector<Obligation>& obligations);

/// The integers of all its parts.
Terms part_integers(const GuardedMove& move);

std::vector<std::string> loop_names(const GuardedMove& move);

}  // namespace grundy::app::automata
