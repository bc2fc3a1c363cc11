// From proved values to a Law: for the claim that we print, or for one that is given.
#pragma once

#include "law/automata/answers.hpp"
#include "law/automata/setting.hpp"
#include "law/law.hpp"

namespace grundy::app::automata {

/// The true values on a setting's domain. Its functions may throw Unsupported or TooLarge.
struct Proof {
    const Setting& setting;
    /// Our own claim.
    std::function<Claim()> print;
    std::function<Answers()> answers;
    std::shared_ptr<const Strategy> strategy;
    std::string argument;
    std::optional<Periodicity> periodicity = {};

    // These give nothing if the real rules disagree on a small position, which would be a fault in
    // the lowering.

    /// The law of our own claim.
    [[nodiscard]] std::optional<Law> law() const;
    /// A counterexample has the fewest digits.
    [[nodiscard]] Decision decide(const Claim& claim) const;
};

/// The decision, or none where automata do not apply.
///
/// A setting has one first player, but a claim that takes `mover` is about both.
Decision attempt(const LawQuestion& question, const Claim& claim,
                 const std::function<Decision(const Setting&)>& decide);

}  // namespace grundy::app::automata
