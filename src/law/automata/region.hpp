// A box of positions that holds the starts and that no move leaves.
#pragma once

#include "law/automata/formulas.hpp"

namespace grundy::app::automata {

/// Both ends are included, and nothing is no end.
struct Interval {
    Integer low;
    std::optional<Integer> high = {};
};
using Box = OrderedMap<std::string, Interval>;
/// For each form of position that play reaches, the bounds of its variables.
using Region = OrderedMap<Symbolic, Box>;

/// Play reaches `position` from each tuple of `where`.
struct Arrival {
    Relation where;
    Symbolic position;
};
using ArrivalsByForm = OrderedMap<Symbolic, std::vector<Arrival>>;

Term box_condition(const Box& box);

/// Grows the starts' box until the `moves` from each form stay inside.
/// Throws Unsupported if an argument can turn negative.
Region closed_region(const GuardedGame& game, Translator& translator, const Arrival& start,
                     const ArrivalsByForm& moves);

/// The least and the largest number on one track of a relation that is not empty.
Interval extent(const Relation& relation, const std::string& track);

/// The value of a variable in an example, where it is missing if any will do.
inline Integer value_or_zero(const Bindings& example, const std::string& name) {
    return example.contains(name) ? example.at(name) : 0;
}

}  // namespace grundy::app::automata
