// The operations of terms on lists, words, sets and dicts, once their operands have values.
// Each throws Undefined where Python would raise an error.
#pragma once

#include <span>

#include "base/datum.hpp"
#include "term/arithmetic.hpp"

namespace grundy::app {

/// Requires an operation that always evaluates all its operands, and is not `each` or `call`.
Datum operate(Op op, std::span<const Datum> operands);

const Integer& integer_in(const Datum& value);
bool is_truthy(const Datum& value);

/// What a loop over it meets: the letters of a word, each as a word, or the keys of a dict. Those
/// come sorted, unlike in Python, so a law may not rely on their order.
Datum as_iterated(const Datum& sequence);

/// `sequence[index]`, to be changed. A dict gains the key if it lacks it.
Datum& place_in(Datum& sequence, const Datum& index);

}  // namespace grundy::app
