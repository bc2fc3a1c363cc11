// What a judge's format says of the lengths of lists and words, as part of a law's domain.
//
// In `n; a[n]`, `n` is seldom a name of the rules. A law then speaks of `len(a)` in its place.
#pragma once

#include "base/ordered.hpp"
#include "domain/span.hpp"
#include "rules/game.hpp"

namespace grundy::app {

struct JudgeLengths {
    /// For each list or word, what stands in its square brackets, outermost first.
    OrderedMap<std::string, Terms> of_fields;
    /// The names that the format has and the rules lack.
    std::vector<std::string> own_names;
};

/// From the file's `judge_input`, if the `name=range` words need it. A faulty format says nothing.
JudgeLengths judge_lengths(Worker& worker, const RulesFile& file,
                           const std::vector<std::string>& words);

/// Sets the lengths of the spans, and removes the format's own names from them and from the dict.
/// If the spans then hold more points than were typed, it returns the name that is the cause.
std::optional<std::string> apply_lengths(const JudgeLengths& format, std::vector<Span>& spans,
                                         Value& fixed);

}  // namespace grundy::app
