// Turns "some move works" into "one of these few moves works", which has no quantifier.
//
// A witness gives each loop variable of a move as a term. Terms are short signed sums of the
// quantities in the law and the rules, and are chosen greedily to cover sample positions.
#pragma once

#include <variant>

#include "law/smt/samples.hpp"

namespace grundy::app::smt {

/// The move `step` with its first loop variables set to `chosen`; `good` is all that it must do.
struct Witness {
    const Step* step;
    Term good;
    Terms chosen = {};

    [[nodiscard]] std::span<const Loop> open_loops() const {
        return std::span(step->move.scope.loops).subspan(chosen.size());
    }
    [[nodiscard]] Substitution binding() const;
    /// That the move is legal and good, if play goes on.
    [[nodiscard]] Term condition() const;
};
using Witnesses = std::vector<Witness>;

/// That one of those with no open loop works.
Term one_works(const Witnesses& witnesses);

/// Integer terms that the next loop variable may be made of, likeliest first. They are taken from
/// the move and from `hint`.
Terms features_of(const Witness& witness, const Term& hint, const Variables& names);

/// Witnesses with no open loops, of which one works at each sample; or else a sample at which no
/// candidate works.
std::variant<Witnesses, Sample> cover(const Witnesses& moves, const Term& hint,
                                      const Variables& names, const std::vector<Sample>& samples);

}  // namespace grundy::app::smt
