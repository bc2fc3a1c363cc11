// JSON, written from Value because the usual libraries round integers past 64 bits.
#pragma once

#include <string>

#include "base/value.hpp"

namespace grundy::app {

/// Appends `value` on one line. Tuples and sets become arrays; a dict keeps its order.
void append_json(const Value& value, std::string& out);

std::string to_json(const Value& value);

}  // namespace grundy::app
