// Where bytes that users have saved become text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grundy::app {

/// Whether `bytes` begin with the byte order mark of UTF-16, as Windows PowerShell writes it.
bool is_utf16(std::string_view bytes);

/// UTF-8 without its byte order mark, if it has one.
std::string_view without_byte_order_mark(std::string_view text);

/// Requires `is_utf16`. Throws BadInput if the rest is not.
std::string utf8_from_utf16(std::string_view bytes);

/// A text file as any editor may have saved it, in UTF-8 and with `\n` for each line break.
/// Throws BadInput, naming the file and the cause.
std::string read_text(const std::string& path);

/// Of UTF-8, with U+FFFD for each byte that is not.
std::wstring code_points(std::string_view text);
std::string utf8(std::wstring_view letters);

/// In lower case, for comparing words.
std::string case_folded(std::string_view text);

/// At most `max_letters` of it, with `...` at the end if it was cut.
std::string shortened(std::string_view text, std::size_t max_letters = 160);

/// Removes the first word, and the spacing before it. Empty if there is none.
std::string_view take_word(std::string_view& text);

/// A final line break begins no line.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace grundy::app
