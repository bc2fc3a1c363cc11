// What laws of hidden sums share: the rules of a summand, its law, and moves in a sum.
#pragma once

#include "law/theorems/theorems.hpp"

namespace grundy::app::theorems {

/// The rules of an impartial game over integers, as guarded moves.
struct SummandRules {
    std::vector<std::string> names;  ///< of the position
    std::vector<GuardedMove> moves = {};
    std::vector<Obligation> obligations = {};
    Term valid = true;  ///< over the parameters
    bool misere = false;
};

/// A question about those rules, written out as a file of their own. Those of `spans` that are not
/// names of the position are parameters. Throws Unsupported.
LawQuestion summand_question(const LawQuestion& whole, const SummandRules& rules,
                             std::vector<Span> spans);

/// What `find_law` gives, if that is a proved law of Grundy values.
std::optional<Law> proved_values(const LawQuestion& question, const FindSummandLaw& find_law);

/// The claim's value as a term in its arguments. A long claim becomes a call of a function whose
/// name begins with `name`. What it calls is added to `helpers`, under names that are new there and
/// are not among `taken`.
Term as_expression(const Claim& claim, const std::string& name, Module& helpers,
                   std::vector<std::string> taken);

/// A game whose position has `names`, with its proved law.
struct Summand {
    std::vector<std::string> names;
    Claim claim;
    std::shared_ptr<const Strategy> strategy;

    /// The parts after a move to that value, if the strategy knows one.
    [[nodiscard]] std::optional<std::vector<Value>> move_to(const Value& position,
                                                            const Integer& value,
                                                            const Value& parameters) const;

    [[nodiscard]] Value saved(TermWriter& writer) const;
    static Summand restored(const TermReader& reader, const Value& saved);
};

/// Visits the terms of a sum that have these `values`, each with the value that would make the sum
/// worth `target`, until `visit` returns false. Those that must fall come first, as they surely
/// can.
void for_each_way_to(const std::vector<Integer>& values, const Integer& target,
                     const std::function<bool(std::size_t, const Integer&)>& visit);

}  // namespace grundy::app::theorems
