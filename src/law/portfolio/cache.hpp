// Proved laws, kept between runs for rules whose source is all that they depend on.
#pragma once

#include "law/law.hpp"

namespace grundy::app {

struct QuestionAndLaw {
    LawQuestion question;
    Law law;
};

/// The laws of the same rules and settings as `like`, each with the question that it answers.
std::vector<QuestionAndLaw> recall_laws(const LawQuestion& like);

/// Keeps it without its certificate, if it is proved.
void remember_law(const LawQuestion& question, const Law& law);

}  // namespace grundy::app
