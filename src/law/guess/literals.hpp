// Comparisons between features, each held as the set of rows where it is true.
#pragma once

#include "law/guess/formula.hpp"
#include "law/guess/row_set.hpp"
#include "law/guess/table.hpp"

namespace grundy::app::guess {

/// `left relation right + offset`, or `left relation offset`.
struct Literal {
    RowSet rows;
    /// The rows on which it can be evaluated at all; null if that is all of them.
    std::shared_ptr<const RowSet> defined;
    Term left;
    Op relation;
    std::optional<Term> right;
    std::int64_t offset;
    int cost;

    [[nodiscard]] Term condition() const;
    [[nodiscard]] bool is_defined_on(const RowSet& set) const {
        return !defined || set.is_within(*defined);
    }
};
using Literals = std::vector<Literal>;

/// The feature against each constant of at most `largest` in magnitude that its column has. The
/// column may have `no_value`.
Literals against_constants(const Feature& feature, const Column& column, std::int64_t largest);

/// Each feature against constants, and pairs of them against each other within the limits; then
/// `more`. Of these and their negations, the cheapest for each set of rows, the cheapest first.
Literals literals_of(const Table& table, Features features, int max_pair_cost, int max_offset = 1,
                     Literals more = {});

}  // namespace grundy::app::guess
