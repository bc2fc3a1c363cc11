// Beatty sequences of quadratic irrationals, in exact integers.
#pragma once

#include "law/guess/table.hpp"

namespace grundy::app::guess {

/// The number (p + sqrt(root)) / r, where `root` is no square.
struct Slope {
    std::int64_t p, root, r;

    /// floor(index * slope), for an index that is not negative.
    [[nodiscard]] Term multiple(const Term& index) const;
    /// floor(number / slope), for a positive number.
    [[nodiscard]] Term quotient(const Term& number) const;
};

/// The few simplest slopes of which `values` are the multiples by 1, 2, ...; none from few values.
std::vector<Slope> slopes_of(const Column& values);

}  // namespace grundy::app::guess
