// A question as terms: its domain, its start and its guarded moves.
#pragma once

#include <set>

#include "domain/random.hpp"
#include "law/question.hpp"
#include "law/smt/total.hpp"
#include "rules/lowering.hpp"

namespace grundy::app::smt {

/// The place of a form among the states of the game.
using Form = std::size_t;

struct Bounds {
    std::optional<Term> low, high;

    /// The ends of `span` over the terms in `values`. Throws Unsupported if one may be undefined.
    static Bounds of(const Span& span, const SymbolicValues& values);
    [[nodiscard]] Term around(const Term& value) const;
};

bool contains(const Variables& names, const std::string& name);
/// Whether each variable of `term` is one of `names`.
bool is_over(const Term& term, const Variables& names);

/// That no `result` ends the game.
Term playing(const GuardedState& state);

class Setting {
public:
    /// Throws Unsupported.
    explicit Setting(const LawQuestion& asked);

    [[nodiscard]] const Lowering& lowering() const { return *lowering_; }
    [[nodiscard]] std::size_t form_count() const { return game.states.size(); }
    [[nodiscard]] const GuardedState& state(Form form) const {
        return game.states.values_container().at(form).second;
    }
    [[nodiscard]] Form form_at(const Symbolic& position) const;
    /// The parameters, and then the variables of that form.
    [[nodiscard]] Variables names(Form form) const;

    /// Values of `variables` of all sizes, often near an end. They may yet lie outside the domain.
    Sample random_point(Random& random) const;

    const LawQuestion& question;
    /// Each name on the command line: a constant, a variable or a tuple of variables.
    SymbolicValues values;
    Variables variables;  ///< those in `values`
    Term domain = true;   ///< holds at every point that the question asks about
    GuardedStart start;
    GuardedGame game;
    Variables of_positions;  ///< the variables of all forms
    Variables parameters;    ///< the variables that the rules read as globals during play
    /// The numbers that the domain, the start and the moves mention.
    std::set<Integer> constants;

private:
    void add(const Span& span);
    [[nodiscard]] std::unique_ptr<Game> any_game() const;
    /// What `valid` accepts, or more: a proof on a larger domain will do.
    [[nodiscard]] Term accepted() const;
    void collect_constants();

    std::vector<Bounds> bounds_;  ///< of each of `variables`
    std::vector<Integer> scales_{2, 5, 12, 12, 40, 40, 150, 1000, 20'000};
    std::unique_ptr<Game> rules_;
    std::optional<Lowering> lowering_;
};

}  // namespace grundy::app::smt
