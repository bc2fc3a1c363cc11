// A sum on the command line, cut into terms that one law each evaluates.
#pragma once

#include "analysis/solution.hpp"
#include "law/portfolio/advice.hpp"
#include "law/portfolio/cache.hpp"

namespace grundy::app {

struct LawTerm {
    std::size_t summand = 0;
    std::vector<Value> parts;  ///< its positions, if they can be built
    std::shared_ptr<Game> game;
    std::shared_ptr<const QuestionAndLaw> found;
    ClaimedValue value;

    [[nodiscard]] Adviser adviser() const { return {*game, found->question, found->law}; }
};

/// A term for each part where they add by xor, and else one for each summand. A law may be
/// unproved. Throws Unknown if one is lacking.
std::vector<LawTerm> terms_under_laws(Worker& worker, const Question& question);

}  // namespace grundy::app
