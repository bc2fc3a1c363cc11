// Partizan values, as text and as JSON.
#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "analysis/partizan_summary.hpp"
#include "base/value.hpp"
#include "grundy/partizan/scanner.hpp"

namespace grundy::app {

/// The canonical form on a line of its own, then a line for each property.
std::string value_text(const ValueSummary& summary);
Value value_json(const ValueSummary& summary);

/// "<", ">", "=", or "||" for confused.
std::string_view relation_symbol(std::partial_ordering order);

/// The message, then the text around the fault with a caret under it.
std::string with_caret(const NotationError& error, std::string_view text);

}  // namespace grundy::app
