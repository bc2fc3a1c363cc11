// The learners. All but the last two take features over any names: integers, lists or words.
#pragma once

#include "law/guess/evidence.hpp"
#include "law/guess/grammar.hpp"

namespace grundy::app::guess {

/// The smallest term over `features` that survives, or one test of such a term: `n % (m + 1)`,
/// `abs(x - y) > 1`. It enumerates `max_terms`, some millions a second, and then tries one more
/// operator on top of each. From 100,000 on it also adds, subtracts and compares pairs of them.
std::optional<Formula> one_term(Evidence& evidence, const Features& features,
                                const Grammar& grammar, std::int64_t max_terms);

/// A surviving law that a sum of up to three features is odd, or even, as when moves are counted.
std::optional<Formula> parity(Evidence& evidence, const Features& features);

struct CaseLimits {
    int max_rules = 4;
    std::size_t rows = 800;  ///< to fit to; at most 1,150 are used
    /// Two features are compared if they cost at most this together; each is, with constants.
    int max_pair_cost = 4;
    int max_offset = 1;  ///< as in `x <= y + 1`
};

/// A list of rules `if a and b: return x`, in which comparisons of `features` decide which constant
/// or small term over `operands` is the value. Give it to `Evidence::best` or `Evidence::refined`.
Attempt by_cases(Evidence evidence, Features features, Features operands, CaseLimits limits = {});

/// Each feature modulo each modulus.
Features residues(const Features& features, const std::vector<int>& moduli);

// These two require names that are all integers, and give a formula that has survived.

/// Plain shapes: small terms, a few cases, periods.
std::optional<Formula> quick_formula(Evidence& evidence);
/// What `quick_formula` leaves out: longer terms and cases, recurrences, divisors.
std::optional<Formula> thorough_formula(Evidence& evidence);

}  // namespace grundy::app::guess
