// For games that can go on for ever: why a claimed winner really gets to the end.
//
// A rank must fall on each of the loser's moves and on the winner's chosen ones. One of the two
// sides may leave the quantity as it is, which allows for passes. Draws need no rank, and neither
// does a player whom `endless` names as the winner.
#pragma once

#include "law/smt/rank.hpp"
#include "law/smt/values.hpp"

namespace grundy::app::smt {

struct Progress {
    const Outcomes& values;
    const Quantity& quantity;
    bool winner_may_wait = false;

    [[nodiscard]] Term of_every_move(Node node, const Step& step) const;
    [[nodiscard]] Term of_chosen_move(Node node, const Step& step) const;
    /// Whether no sample speaks against it.
    [[nodiscard]] bool fits(const Samples& samples) const;
    [[nodiscard]] std::string text() const;
};

}  // namespace grundy::app::smt
