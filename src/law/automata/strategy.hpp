// Reads moves off proved automata, however many moves a position has.
#pragma once

#include "law/automata/induction.hpp"
#include "law/law.hpp"

namespace grundy::app::automata {

/// A strategy names no move that leaves more parts.
constexpr std::int64_t max_listed_parts = 10'000;

/// Requires an induction that holds.
std::shared_ptr<const Strategy> strategy_of(Induction& induction);

/// False if one position may lead to another both with `again` and without.
bool parts_tell_the_move(const ProofContext& context);

/// Nothing if it holds what no form can, such as a set.
std::optional<Symbolic> form_of_value(const Value& position, const std::vector<std::string>& names);

}  // namespace grundy::app::automata
