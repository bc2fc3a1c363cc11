// Claims and strategies as plain values, for the cache.
#pragma once

#include "law/law.hpp"

namespace grundy::app {

Value saved_claim(TermWriter& writer, const Claim& claim);
Claim restored_claim(const TermReader& reader, const Value& saved);

/// What `Strategy::saved` gave, whichever prover it came from.
std::shared_ptr<const Strategy> restored_strategy(const TermReader& reader, const Value& saved);

}  // namespace grundy::app
