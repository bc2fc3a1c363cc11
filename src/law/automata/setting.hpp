// A question made ready for proof: its rules as a context, and its claims as formulas.
#pragma once

#include "law/automata/domain.hpp"
#include "law/automata/proof_context.hpp"
#include "law/claim.hpp"
#include "rules/lowering.hpp"

namespace grundy::app::automata {

class Setting {
public:
    /// Throws Unsupported or TooLarge if no context can be made. The question must outlive it.
    explicit Setting(const LawQuestion& asked);

    /// The claim's formula over the domain's variables, once it is sure never to raise: a condition
    /// for wins, and `loss`, `draw` or `win` for outcomes.
    [[nodiscard]] Term at_start(const Claim& claim, Translator& translator) const;
    /// A guess at the claim's formula over the variables of a node.
    [[nodiscard]] Term at_position(const Claim& claim, const Node& where) const;

    [[nodiscard]] bool uses_start() const;
    [[nodiscard]] const Node& node() const { return context.first_node(question.first); }

private:
    Translator in_binary_{binary};

public:
    const LawQuestion& question;
    const Domain domain;
    /// At the least values of the symbolic parameters.
    const std::shared_ptr<Game> game;
    const Lowering program;
    /// The file's own condition, where automata can express it. To leave it out only makes the
    /// domain larger.
    const Term valid;
    /// The domain, with `valid`.
    const Term condition;
    const ProofContext context;
    const bool has_grundy_values;
    /// Whether a law of Grundy values is wanted.
    const bool grundy;

private:
    std::shared_ptr<Game> least_game();
    Term expressible_valid();
    ProofContext make_context();
    [[nodiscard]] Term lowered(const Claim& claim, const SymbolicValues& known,
                               Translator* checker) const;
};

}  // namespace grundy::app::automata
