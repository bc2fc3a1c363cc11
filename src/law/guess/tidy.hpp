// Writes a formula as the function that a person would: repeats named, tail calls as loops.
#pragma once

#include "law/guess/formula.hpp"

namespace grundy::app::guess {

/// `names` are the formula's. Those among `parameters` become globals.
Claim as_claim(const Formula& formula, ClaimKind kind, const std::vector<std::string>& names,
               const std::vector<std::string>& parameters);

}  // namespace grundy::app::guess
