// Families of features over integers, for laws by cases. Each family has its operands too.
#pragma once

#include "law/guess/learners.hpp"

namespace grundy::app::guess {

Features concatenated(std::initializer_list<Features> families);

/// Parities and doubles, and the sums, distances and extremes of pairs.
Features linear_features(const Features& operands);
/// The differences of pairs, with their parities and halves.
Features difference_features(const Features& operands);
/// Small residues of the operands, and of their sums and differences.
Features residue_features(const Features& operands);
/// Remainders and quotients of one operand by the others, and products for their signs.
Features remainder_features(const Features& operands);
/// What the folds of a list would be. Requires three or more operands.
Features symmetric_features(const Features& operands);
/// Products of two operands' extremes, distance and sum: enough for a ratio such as the golden.
Features quadratic_features(const Features& operands);
/// Lengths, counts and lowest bits.
Features bit_features(const Features& operands);
/// The few hundred smallest terms that differ on the evidence, with their parities.
Features enumerated_features(const Features& operands, Evidence& evidence);
/// Counts of prime factors and divisors, the least and greatest prime, the greatest proper divisor,
/// the xor and the greatest of the exponents, and the gcd of two operands. It adds their helpers to
/// the evidence.
Features factor_features(const Features& operands, Evidence& evidence);

}  // namespace grundy::app::guess
