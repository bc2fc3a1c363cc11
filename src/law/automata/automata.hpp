// Laws that a finite automaton reads off the digits of a position: learning, proof and printing.
#pragma once

#include "law/law.hpp"

namespace grundy::app::automata {

/// A proved law, if the values are automatic and small tables show how.
std::optional<Law> find(const LawQuestion& question);

/// An unproved law from an automaton that fits the tables, for rules that automata cannot express.
std::optional<Law> guess(const LawQuestion& question);

/// The conjecture, proved if its own formula is automatic and inductive.
Law prove(const LawQuestion& question, const Conjecture& conjecture);

/// Proves or refutes a claim. `whole` is a hint: a claim over every argument of `moves`.
Decision decide(const LawQuestion& question, const Claim& claim,
                const std::optional<Claim>& whole = {});

/// What its Strategy saved.
std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::automata
