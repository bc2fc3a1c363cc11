// A set of positions that holds every start and that no move leaves.
//
// Simple bounds that fit the samples are proposed, and those that a start or a move breaks are
// dropped until the rest sustain each other (the Houdini algorithm of Flanagan and Leino).
#pragma once

#include "law/smt/obligations.hpp"
#include "law/smt/samples.hpp"

namespace grundy::app::smt {

/// A condition for each form.
using Region = Terms;

/// Records the proof that it is one. `hints` are further bounds to propose.
Region find_region(const Setting& setting, const Samples& samples, Obligations& obligations,
                   const std::vector<Span>& hints);

}  // namespace grundy::app::smt
