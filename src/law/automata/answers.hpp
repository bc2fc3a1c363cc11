// The value of each start position as one automaton, and its comparison with a formula.
#pragma once

#include "domain/random.hpp"
#include "law/automata/induction.hpp"
#include "law/automata/search.hpp"
#include "law/claim.hpp"

namespace grundy::app::automata {

/// `relation` is over `variables` and `grade_track`. It means nothing outside `domain`.
struct Answers {
    Tracks variables;
    Relation domain;
    Coding coding;
    Relation relation;

    /// The kind of claim that says all this.
    [[nodiscard]] ClaimKind kind() const;
    /// Whether each point of the domain has exactly one value, as a guess may not.
    [[nodiscard]] bool is_function() const;
    /// The same, with Grundy values reduced to losses.
    [[nodiscard]] Answers outcomes() const;
    /// The points of the domain with this Grundy value, or this outcome.
    [[nodiscard]] Relation where(const Integer& wanted) const;
    /// The Grundy value or the outcome; nothing where a guess gives no value.
    [[nodiscard]] std::optional<Integer> value(const Bindings& point) const;

    /// The points at which a claim of this kind is wrong. May throw Unsupported or TooLarge.
    /// The formula of a claim of outcomes gives `loss`, `draw` or `win`.
    [[nodiscard]] Relation differences(Translator& translator, ClaimKind claimed,
                                       const Term& formula) const;
};

/// The relation of a formula under a coding. Under `outcome` a condition tells the wins.
Relation coded(Translator& translator, Coding coding, const Term& formula);

/// How claim.hpp codes a Grundy value or an outcome, for a claim of this kind.
inline Integer claim_code(ClaimKind kind, const Integer& value) {
    if (kind != ClaimKind::wins) return value;
    return value == win ? 1 : 0;
}
/// What such a claim returns for it.
inline Term answer(ClaimKind kind, const Integer& value) {
    return returned_value(kind, claim_code(kind, value));
}

/// A member with at most `length` digits, by a random walk that can still end in one.
std::optional<Bindings> random_point(const Relation& where, const Tracks& names, Random& random,
                                     std::size_t length);

}  // namespace grundy::app::automata
