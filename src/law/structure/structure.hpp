// Laws of lists, words, grids and trees: what the guesser calls when some span is not an integer.
#pragma once

#include "law/guess/sampler.hpp"

namespace grundy::app::structure {

std::unique_ptr<guess::Sampler> make_sampler(LawQuestion question);

/// A formula over the question's names that has survived `evidence`, from the quick learners or
/// else from the thorough ones. The evidence is the sampler's, which `make_sampler` gave.
std::optional<guess::Formula> find_formula(guess::Sampler& sampler, guess::Evidence& evidence,
                                           bool thorough);

}  // namespace grundy::app::structure
