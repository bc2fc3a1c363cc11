// Where bytes that users have saved become text.
#pragma once

#include <string>
#include <string_view>

namespace grundy::app {

/// Whether `bytes` begin with the byte order mark of UTF-16, as Windows PowerShell writes it.
bool is_utf16(std::string_view bytes);

/// UTF-8 without its byte order mark, if it has one.
std::string_view without_byte_order_mark(std::string_view text);

/// Requires `is_utf16`. Throws BadInput if the rest is not.
std::string utf8_from_utf16(std::string bytes);

}  // namespace grundy::app
