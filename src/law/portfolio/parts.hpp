// Games whose `start` makes a sum. By the Sprague-Grundy theorem, a law for one part answers for
// all.
#pragma once

#include "law/law.hpp"

namespace grundy::app {

/// Whether a part's names can be given beside the parameters, without setting any of them.
bool parts_stand_alone(const RulesFile& rules);

/// A dict of `parameters` and the names of a position.
Value values_of_part(const RulesFile& rules, Value parameters, const Value& position);

/// The question about one part, if `start` makes a sum whose parts are of one shape.
std::optional<LawQuestion> question_about_a_part(const LawQuestion& question);

/// The xor of a part's law over a list, if `start` does nothing but split that list.
std::optional<Law> law_of_the_sum(const LawQuestion& question, const Law& of_part);

}  // namespace grundy::app
