// The box of positions that play reaches from a domain, as far as the searches show it.
#pragma once

#include "law/guess/sampler.hpp"

namespace grundy::app::guess {

/// A span for each argument of `moves`, or nothing unless they are all integers.
std::optional<std::vector<Span>> reached_region(Sampler& sampler);

}  // namespace grundy::app::guess
