// The functions `claim_...` of a Python file. Each function throws as Worker::call does.
//
// A `kind` is what follows `claim_`.
#pragma once

#include "rules/game.hpp"

namespace grundy::app::python {

struct StatedClaim {
    std::string kind;
    std::vector<std::string> arguments;
};
/// The most telling first. Throws BadInput for one that does not suit the game.
std::vector<StatedClaim> stated_claims(Worker& worker, const RulesFile& file, bool misere);

/// The same rules with a `claim_outcome` that is stronger than their `claim_wins`: whoever does
/// not win loses. Only this worker knows them.
RulesFile rules_without_draws(Worker& worker, const RulesFile& file);

/// What a claim is asked about, and what it should return.
struct ClaimSubject {
    Value point;  ///< the command line's values
    Value part;   ///< of the start; None if it is asked about the whole
    Player mover = Player::left;
    Value actual;
};
struct ClaimDifference {
    std::size_t place = 0;
    Value claimed;
};
/// Runs the claim in CPython. Throws BadInput if it fails, or returns the wrong kind of value.
std::optional<ClaimDifference> first_difference(const Game& game, std::string_view kind,
                                                std::span<const ClaimSubject> subjects);

/// Whether each of these names stands for its `def`, as nothing wraps it or binds it again.
bool means_its_text(const Game& game, const std::vector<std::string>& functions);

/// Whether the file has `function` as the very text of `source`, and it means the same there.
bool is_pasted(const Game& game, const std::string& source, const std::string& function);

}  // namespace grundy::app::python
