// Proves or refutes the claims of a rules file.
#pragma once

#include <string>
#include <vector>

#include "law/law.hpp"
#include "law/prove/search_work.hpp"

namespace grundy::app {

struct Judgement {
    Value json;  ///< of `grundy prove`
    Certificate certificate;
};

/// Decides each `claim_...` over `name=range` words. A claim that resists is compared with the
/// game's law, if one can be found and proved.
Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate,
                       prove::SearchWork work = {});

}  // namespace grundy::app
