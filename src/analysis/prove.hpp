// Proves or refutes the claims of a rules file.
#pragma once

#include <string>
#include <vector>

#include "engine/settings.hpp"
#include "rules/game.hpp"

namespace grundy::app {

struct Judgement {
    Value json;         ///< of `grundy prove`
    Value certificate;  ///< a dict from file names to SMT-LIB texts
};

/// Decides each `claim_...` over `name=range` words. A claim that resists is compared with the
/// game's law, if one can be found and proved.
Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate);

}  // namespace grundy::app
