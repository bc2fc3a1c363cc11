// The domain of names that no range can describe, such as the edges of a tree.
#pragma once

#include "law/question.hpp"

namespace grundy::app {

/// Spans without ends for the names that the rules' `sample` gives and the question lacks. There
/// are none unless one is a list or a word, nor if the question has a position without them.
std::vector<Span> sampled_spans(const LawQuestion& question);

/// The span, without ends, of values that are nested as these are. A word may have their letters.
/// Nothing if they are not integers or words within at most two levels in all.
std::optional<Span> span_like(const std::string& name, std::span<const Value> examples);

}  // namespace grundy::app
