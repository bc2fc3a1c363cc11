// A law that covers given points, for `solve`: from the cache, or else sought around them.
#pragma once

#include "law/portfolio/cache.hpp"

namespace grundy::app {

/// `blank` gives the rules and settings. The points are dicts of one `shape_of`. The law may be
/// unproved. Throws Unknown if there is none.
QuestionAndLaw law_covering(const LawQuestion& blank, std::span<const Value> points,
                            bool needs_grundy);

/// Points of one shape differ only in integers, and can share a law.
std::string shape_of(const Value& point);

}  // namespace grundy::app
