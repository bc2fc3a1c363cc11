// A statement's ranges, as the domain of a law.
#pragma once

#include "contest/statement.hpp"
#include "law/question.hpp"

namespace grundy::app {

struct StatementQuestion {
    LawQuestion question;
    /// The input is a table of parts, and the question is about one of its rows.
    bool of_rows = false;
};

/// Its domain holds every test within the ranges, and perhaps more. Throws Unknown if there is
/// none.
StatementQuestion statement_question(const ContestContext& context, const Statement& statement);

}  // namespace grundy::app
