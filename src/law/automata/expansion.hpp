// Terms as sums of multiples, and as products.
#pragma once

#include "base/ordered.hpp"
#include "term/term.hpp"

namespace grundy::app::automata {

/// The most places of a shift that is taken as a multiple or a quotient.
constexpr std::int64_t max_shift = 12;

struct Sum {
    OrderedMap<Term, Integer> atoms;  ///< terms that are no sums or multiples, with their factors
    Integer constant;
};
Sum as_sum(const Term& term);

struct Product {
    Integer scale;
    Terms factors;  ///< those that are not constant

    [[nodiscard]] bool is_square() const { return factors.size() == 2 && factors[0] == factors[1]; }
};
Product as_product(const Term& term);

/// The same sum with like terms collected, and what is added first.
Term tidy(const Term& term);

}  // namespace grundy::app::automata
