// Laws of values that come to repeat.
#pragma once

#include "law/law.hpp"

namespace grundy::app::periodic {

/// A proved law, if the parameters are fixed and the values come to repeat.
std::optional<Law> find(const LawQuestion& question);

/// Proves or refutes a claim.
Decision decide(const LawQuestion& question, const Claim& claim);

/// What its Strategy saved.
std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::periodic
