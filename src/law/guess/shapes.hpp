// The learners of single shapes of law over integers. Each gives a formula that has survived.
#pragma once

#include "law/guess/evidence.hpp"

namespace grundy::app::guess {

/// A law that repeats along the name at `axis`, with a period that is a formula in the others; if
/// `wide`, in their remainders and quotients too.
std::optional<Formula> periodic_formula(Evidence& evidence, std::size_t axis, int max_rules,
                                        bool wide);

/// For a single name: the values of one period and the exceptions before it, if they are few.
std::optional<Formula> listed_period(Evidence& evidence);

/// A law that refers to its own value at a smaller value of the name at `axis`, such as
/// `g(2n + 1) = g(n)`, and that ends in few steps even far out.
std::optional<Formula> recurrence(Evidence& evidence, std::size_t axis, int max_rules);

/// For a single name: a law told by the few numbers that lose, or those where the value changes.
std::optional<Formula> marked_numbers(Evidence& evidence);

/// A law that numbers the losses along the name at `axis`: the i-th is a sum of multiples of `i`
/// and of quotients `i // d`, whose factors and divisors are terms in the other names. Its period
/// may be far longer than any table.
std::optional<Formula> numbered_losses(Evidence& evidence, std::size_t axis);

/// Grundy values that are the xor of up to four small terms, as in a sum that the rules hide.
std::optional<Formula> xor_of_terms(Evidence& evidence);

/// For two names, as in Wythoff's game: the k-th losing pair differs by k steps, and its smaller
/// number is a Beatty sequence in k.
std::optional<Formula> beatty_pairs(Evidence& evidence);

}  // namespace grundy::app::guess
