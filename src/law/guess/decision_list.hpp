// Learns a decision list: `if a and b: return x`, rule after rule, and a last `return`.
#pragma once

#include "law/guess/literals.hpp"

namespace grundy::app::guess {

/// What a rule may return, and the rows where that is right.
struct Answer {
    RowSet rows;
    Feature value;
};
using Answers = std::vector<Answer>;

/// It refers to the literals and answers that it was learnt from.
struct Rule {
    std::vector<const Literal*> literals;
    const Answer* answer;

    [[nodiscard]] RowSet rows(RowSet among) const;
    [[nodiscard]] int cost() const;
    [[nodiscard]] Term condition() const;
};
using DecisionList = std::vector<Rule>;

/// The cheapest list found that is right on the first `rows`, or an empty one. Its last rule has no
/// condition, and comes on top of `max_rules`. A rule's literals are defined on every row that
/// reaches it.
DecisionList decision_list(const Literals& literals, const Answers& answers, std::size_t rows,
                           int max_rules);

/// Drops rules, merges pairs of them and rewrites single ones, while that costs less.
DecisionList pruned(DecisionList rules, const Literals& literals, const RowSet& everything);

/// Nothing for an empty list.
std::optional<Formula> as_formula(const DecisionList& rules, const Module& helpers);

}  // namespace grundy::app::guess
