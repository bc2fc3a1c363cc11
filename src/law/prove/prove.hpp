// Proves or refutes the claims that a rules file states.
#pragma once

#include "law/law.hpp"

namespace grundy::app::prove {

/// The most telling first. Throws BadInput for one that does not suit the game.
std::vector<Claim> claims_in_rules(const LawQuestion& question);

/// The file's own claim as a law, proved or only checked, unless it has none or that is refuted.
/// It is one of Grundy values unless `question.outcome_only`, and `claim.is_in_rules()`. A law of
/// wins is read as "or else loses", so `claim_wins` must hold in that sense.
///
/// It takes at most half of the time that is left, and `note` hears why a claim is not used. Throws
/// BadInput if the rules or the claim fail somewhere in the domain.
std::optional<Law> own_claim(const LawQuestion& question,
                             const std::function<void(const std::string&)>& note);

}  // namespace grundy::app::prove
