// What an edit does to a term that is taken at each place of the list.
#pragma once

#include "term/list_rules.hpp"
#include "term/sequences.hpp"

namespace grundy::app::folds {

/// The terms that speak of one list.
class ListTerms {
public:
    explicit ListTerms(const std::string& name)
        : list_(var(name)), length_(var(length_name(name))) {}

    [[nodiscard]] const Term& length() const { return length_; }
    /// The length, as the sum of a 1 for each place.
    [[nodiscard]] Fold length_fold() const { return {length_.name(), Op::add, 1}; }
    [[nodiscard]] Term item(const Term& index) const;
    [[nodiscard]] Term has_place(const Term& index) const {
        return and_(index >= 0, index < length_);
    }

    /// `term` with these variables replaced, and its indices tidied.
    [[nodiscard]] Term with_values(const Term& term, const Substitution& values) const;
    [[nodiscard]] Term at(const Term& term, const Term& place) const {
        return with_values(term, {{each_place, place}});
    }
    /// The same about the list after the edit, in terms of the list before it; `values` are put in
    /// as they are. Throws Unsupported if it reads a list that the edit sorts or filters.
    [[nodiscard]] Term after(const Term& term, const Edit& edit, const Substitution& values) const;

    /// The values of a term at the places that an edit disturbs, with 0 for a place that the list
    /// lacks. If `rest_is_kept` holds throughout the edit's scope, for any value of its own
    /// variable, then the other places give the same nonzero values before and after.
    struct Change {
        Terms before, after;
        Term rest_is_kept = true;

        /// How much a sum grows.
        [[nodiscard]] Term growth() const;
    };
    /// Throws Unsupported unless the term reads only items near its place, in a list whose order is
    /// kept, or only the item itself.
    [[nodiscard]] Change change(const Term& term, const Edit& edit) const;

private:
    [[nodiscard]] Term item_after(const Term& index, const Edit& edit) const;
    [[nodiscard]] Change change_of_items(const Term& of_item, const Edit& edit) const;

    Term list_, length_;
};

Term sum_of(const Terms& terms);

}  // namespace grundy::app::folds
