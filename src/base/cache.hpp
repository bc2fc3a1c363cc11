// Files kept between runs. A cache that is missing, damaged or read-only merely holds nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grundy::app {

/// What was kept under exactly this key, if it is there and intact.
std::optional<std::string> recall(std::string_view key);

/// Keeps `content` if it can. Other runs see the old entry or the new, never a part.
void remember(std::string_view key, std::string_view content);

/// The file that holds an entry; it begins with the content.
std::optional<std::string> entry_path(std::string_view key);

/// For keys: text that changes whenever the command or its Python code does.
const std::string& code_fingerprint();

/// Sixteen digits that stand for `text`.
std::string checksum(std::string_view text);

/// For keys: text that changes whenever the file does.
std::string file_fingerprint(const std::string& path);

}  // namespace grundy::app
