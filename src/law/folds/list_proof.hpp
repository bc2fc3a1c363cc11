// One proof about a list of any length: what is known of it so far, and the steps that Z3 has
// shown.
#pragma once

#include "law/folds/change.hpp"
#include "law/list_game.hpp"
#include "law/smt/obligations.hpp"

namespace grundy::app::folds {

/// Members may throw smt::SolverFailed and Unsupported.
class ListProof : public ListTerms {
public:
    /// Nothing is known as yet, but the ranges of the parameters.
    ListProof(const LawQuestion& question, const ListDomain& domain, const ListRules& rules);

    /// Whether Z3 shows it, from what is known. Each read of the list is a variable to Z3, with the
    /// facts of `at_each_place` there.
    bool follows(std::string_view step, const std::string& title, const Term& premise,
                 const Term& conclusion);
    /// Throws Unsupported unless it follows.
    void require(std::string_view step, const std::string& title, const Term& premise,
                 const Term& conclusion);
    bool follows_at_each_place(const Term& premise, const Term& conclusion);
    bool are_met(const std::vector<Obligation>& obligations);

    /// That the edit is a move, at some values of its loop variables.
    [[nodiscard]] Term is_legal(const Edit& edit) const {
        return and_(not_(has_ended), edit.scope.condition());
    }
    /// The change of a term by one of `edits`, once the other places are shown to keep their
    /// values.
    Change proved_change(const Term& term, const Edit& edit);

    [[nodiscard]] Certificate& certificate() { return steps_.certificate; }

    /// Of the parameters, the length and the folds.
    Terms facts;
    /// Conditions that hold with `each_place` anywhere in the list.
    Terms at_each_place;
    /// More such conditions, which follow from what a fold is. No move can spoil them.
    Terms fold_bounds;
    /// Those of the rules; but a sort that cannot change the order may be left out.
    std::vector<Edit> edits;
    Term has_ended = false;

private:
    smt::Z3 z3_;
    smt::Solver solver_;
    smt::Obligations steps_;
};

}  // namespace grundy::app::folds
