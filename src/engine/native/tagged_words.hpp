// Positions as the tagged words that compiled rules read and write.
#pragma once

#include <vector>

#include "base/value.hpp"
#include "engine/native/key_layout.hpp"

namespace grundy::app {

/// Throws NativeGaveUp for an integer of more than 64 bits.
std::vector<native::u64> to_words(const Value& position);

Value from_words(const native::u64* words);

}  // namespace grundy::app
