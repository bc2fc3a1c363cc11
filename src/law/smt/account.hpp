// A proof by induction, told in plain sentences.
#pragma once

#include "law/smt/induction.hpp"

namespace grundy::app::smt {

/// `rank` is needed unless the induction has `progress`. The claim is `direct` if it is itself the
/// law of all positions.
std::string account_of(const Induction& induction, const ByNode<Witnesses>& witnesses,
                       const std::optional<Rank>& rank, bool direct);

}  // namespace grundy::app::smt
