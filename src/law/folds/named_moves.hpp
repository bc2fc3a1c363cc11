// The few explicit moves near one place, among which a proof shows a good one; and their Strategy.
#pragma once

#include "law/folds/change.hpp"
#include "law/law.hpp"

namespace grundy::app::folds {

/// The variable for the value that a move is to reach.
constexpr const char* target_value = "target'";

/// Whether it chooses two or more places.
bool chooses_places(const Edit& edit);

/// Edits without loops, each with the guard that it is legal. An index is at or beside
/// `each_place`; but where a move chooses several, they are among `places` if there are any. Any
/// other loop stops at an end, or one of `amounts` from an end or from 0.
std::vector<Edit> named_moves(const ListTerms& list, const std::vector<Edit>& edits,
                              const Terms& amounts, const Terms& places = {});

/// That the guard of one of them holds.
Term any_applies(const std::vector<Edit>& moves);

/// Goes along the list until the guard of one of `moves` holds, and makes that move. If `xor_name`
/// is not empty, the target is a value for that fold's term at one place. A fold may also be a
/// maximum, and may read those before it. Time O(n log n).
std::shared_ptr<const Strategy> fold_strategy(std::string list, std::vector<Fold> folds,
                                              std::string xor_name, std::vector<Edit> moves);

}  // namespace grundy::app::folds
