// Claims as plain values, for the cache.
#pragma once

#include "law/law.hpp"

namespace grundy::app {

Value saved_claim(TermWriter& writer, const Claim& claim);
Claim restored_claim(const TermReader& reader, const Value& saved);

}  // namespace grundy::app
