// Proofs by induction on the length of play, with each step decided by Z3. No table is relied on.
#pragma once

#include "law/law.hpp"

namespace grundy::app::smt {

/// The conjecture, proved or with the reason why not.
Law prove(const LawQuestion& question, const Conjecture& conjecture);

/// What its Strategy saved.
std::shared_ptr<const Strategy> restore_strategy(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::smt
