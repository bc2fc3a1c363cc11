// What holds of every list that play can reach, and why play ends.
#pragma once

#include "law/folds/list_proof.hpp"

namespace grundy::app::folds {

/// Tells the proof what holds of each first position: the range of the items, their order, and what
/// `valid` and the question say of each place and of the length.
void assume_first_position(ListProof& proof, const ListDomain& domain, const ListRules& rules);

/// Keeps just those of these facts that no move spoils.
void keep_invariants(ListProof& proof);

/// Finds a well-founded order in which every move descends. Throws Unsupported if there is none.
void prove_that_play_ends(ListProof& proof, const ListDomain& domain);

/// Adds what is true of these folds in any list of which the proof's facts hold. Each lemma is a
/// property of the terms at one place that adding or xoring keeps. Returns the lemmas.
Terms add_lemmas(ListProof& proof, std::vector<Fold> folds);

}  // namespace grundy::app::folds
