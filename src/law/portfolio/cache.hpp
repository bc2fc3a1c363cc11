// Laws, kept between runs for rules whose source is all that they depend on.
#pragma once

#include "law/law.hpp"

namespace grundy::app {

struct QuestionAndLaw {
    LawQuestion question;
    Law law;
};

/// The laws of the same rules and settings as `like`, each with the question that it answers.
/// They are the proved ones, or else the guesses.
std::vector<QuestionAndLaw> recall_laws(const LawQuestion& like, bool proved = true);

/// Keeps it without its certificate, if it is proved or if it speaks of lists or words, for which
/// a guess takes seconds.
void remember_law(const LawQuestion& question, const Law& law);

}  // namespace grundy::app
