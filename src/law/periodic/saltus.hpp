// Arithmetic periodicity, and periods of games whose moves have no bounded reach.
//
// The pattern is guessed from a table. It is an automatic relation, so automata can check it.
#pragma once

#include "law/automata/induction.hpp"
#include "law/periodic/window.hpp"

namespace grundy::app::periodic {

struct CheckedPatterns {
    Patterns patterns;
    automata::Induction induction;
};

/// The true values of every node, with their proof. May throw Unsupported or TooLarge.
std::optional<CheckedPatterns> checked_patterns(automata::Search& search,
                                                const std::function<void()>& check_deadline);

/// The pattern in base 2, under the coding `number` or `outcome`.
automata::Relation as_relation(const Pattern& pattern, const automata::Tracks& tracks,
                               automata::Coding coding);

}  // namespace grundy::app::periodic
