// Conditions on integers as unions of regions, each a list of linear inequalities.
//
// Every step is exact over the integers; what cannot be done exactly throws Unsupported.
#pragma once

#include <optional>
#include <vector>

#include "term/guarded.hpp"
#include "term/linear_forms.hpp"

namespace grundy::app::recognition {

/// Where each form is at least 0.
using Region = std::vector<LinearForm>;

/// The least and the largest value; nothing where there is no bound.
struct Bounds {
    std::optional<Integer> low, high;

    bool operator==(const Bounds&) const = default;
};
using Box = OrderedMap<std::string, Bounds>;

LinearForm linear_form(const Term& term);
Region intersection(Region first, const Region& second);

/// A min, max, abs or `if`, with its value where `test` holds and where it does not.
struct Choice {
    Term node, test, then, otherwise;

    /// `term` with one of the two values in place of the node.
    [[nodiscard]] Term made_in(const Term& term, bool holds) const;
};
/// The innermost.
std::optional<Choice> first_choice(const Terms& terms);

/// Their union is where `condition` holds.
std::vector<Region> regions_of(const Term& condition);

/// The largest value of `form` on `box`, if there is one.
std::optional<Integer> largest_on(const LinearForm& form, const Box& box);

/// A box around `region`, by propagating bounds. Nothing only if the region is empty.
std::optional<Box> bounding_box(const Region& region);

/// `region` without `name`, by Fourier-Motzkin elimination. It holds every point that extends to
/// one of `region`, and no others if each coefficient of `name` is 1 or -1.
Region shadow(const Region& region, const std::string& name);

/// True only if it is empty.
bool is_empty(const Region& region);

/// True only if `region` lies within the union of `covers`.
bool is_covered(const Region& region, const std::vector<Region>& covers);

}  // namespace grundy::app::recognition
