// Whether the items of a list are independent games, read from what its edits do.
//
// They are if each edit runs over every place, removes the item there, and reads no other item, nor
// the place, nor the length. Where the new items go does not matter. An edit may also drop items
// that have no move.
#pragma once

#include "law/list_game.hpp"
#include "law/theorems/summands.hpp"

namespace grundy::app::theorems {

/// The variable of a layout that stands for the new item of that number.
inline std::string part_name(std::size_t number) { return "part'" + std::to_string(number); }

class ItemGame {
public:
    /// Throws Unsupported unless the items are independent.
    ItemGame(const ListDomain& domain, const ListRules& rules);

    /// The name of the item in its own rules.
    [[nodiscard]] const std::string& item() const { return rules_.names[0]; }

    /// About one item. If the list is played in misère, its item is any natural number, whichever
    /// way this question is played.
    [[nodiscard]] LawQuestion question(const LawQuestion& whole, bool misere) const;

    /// Edits that put the parts of a move back at `each_place`; one for each number of parts, but
    /// none for a number that moves put back in several ways.
    std::vector<Edit> layouts;
    /// Whether, in misère play, a move that leaves nothing is taken as one that leaves 0.
    bool zero_is_nothing = false;

private:
    void prepare_for_misere();

    SummandRules rules_;
    std::vector<Span> spans_;
};

/// The term for one item, in which `item` takes the place of its reads. Throws Unsupported unless
/// they are all the same, and it depends on nothing else but `parameters`.
Term for_one_item(const Term& term, const std::string& item, std::vector<std::string> parameters);

/// An obligation of `item` which, if each item meets it, implies the given one. Throws Unsupported.
Obligation for_one_item(const Obligation& obligation, const std::string& item,
                        std::vector<std::string> parameters);

}  // namespace grundy::app::theorems
