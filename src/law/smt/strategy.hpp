// A proof's witnesses as a way to find a best move at any size.
#pragma once

#include "law/law.hpp"
#include "law/smt/values.hpp"
#include "law/smt/witnesses.hpp"

namespace grundy::app::smt {

/// Each move is checked to be legal and right as it is made. Null for a game with scores or extra
/// turns, where the parts do not tell the move.
std::shared_ptr<const Strategy> strategy_of(const Samples& samples, const Values& values,
                                            const ByNode<Witnesses>& witnesses);

}  // namespace grundy::app::smt
