// Format 2 of CPython's `marshal`, unchanged since Python 2.5. The worker reads and writes it at C
// speed with no import, and unlike JSON it keeps tuples, sets and integers of any size.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace grundy::app {

/// Appends the encoding of `value` to `out`.
void marshal(const Value& value, std::string& out);

/// Throws std::runtime_error if `bytes` is malformed.
Value unmarshal(std::string_view bytes);

}  // namespace grundy::app
