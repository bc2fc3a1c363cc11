// Grundy values that stay level over long stretches, found for a bounded heap by one sweep.
//
// Interval arithmetic bounds the options of a whole stretch of heaps at once. Where the values that
// are surely options have the same mex as those that may be, every heap of the stretch has it.
#pragma once

#include "law/law.hpp"

namespace grundy::app::theorems {

/// Throws Unsupported or TooLarge unless there is one bounded heap, whose values take few steps.
Law step_function_law(const LawQuestion& question);

std::shared_ptr<const Strategy> restore_steps(const TermReader& reader, const Value& saved);

}  // namespace grundy::app::theorems
