// Search by doubling, then halving.
#pragma once

#include "base/integer.hpp"

namespace grundy::app::theorems {

/// A number of first..limit that passes `test` and is the limit or precedes one that fails. `first`
/// is taken to pass. Time: logarithmic in the distance gone.
template <class Test>
Integer last_true(const Test& test, Integer first, const Integer& limit) {
    Integer stride = 1;
    for (; first + stride <= limit && test(first + stride); stride *= 2) first += stride;
    for (stride = stride / 2; stride != 0; stride = stride / 2) {
        if (first + stride <= limit && test(first + stride)) first += stride;
    }
    return first;
}

}  // namespace grundy::app::theorems
