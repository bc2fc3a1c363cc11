// The points of a domain, smallest first.
//
// A point's size is the sum of how far each number lies above the low end of its range, plus the
// lengths of its lists and words (in which a letter counts as its place in the alphabet given).
#pragma once

#include "base/generator.hpp"
#include "law/question.hpp"

namespace grundy::app::prove {

/// Dicts of the command line's values, and None for each dead end, so that a caller can limit the
/// effort. `valid` is not asked.
using Points = Generator<Value>;

/// It ends only if it has listed every point. Requires a low end of each range of integers.
Points points_by_size(LawQuestion question);

/// Those that differ from `point` only in the integer `span`, from its low end to just before
/// `end`. The arguments must outlive it.
Points points_along(const LawQuestion& question, Value point, const Span& span, const Integer& end);

}  // namespace grundy::app::prove
