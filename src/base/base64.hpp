// Bytes as text, as in RFC 4648.
#pragma once

#include <string>

namespace grundy::app {

std::string base64(const std::string& bytes);

}  // namespace grundy::app
