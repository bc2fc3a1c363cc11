// The compiler's messages about a C++ rules file, as its author needs them.
#pragma once

#include <string>

namespace grundy::app {

/// The first lines of `log`, without those about the headers in `library`. An error that was found
/// there is put at the line of `path` that led to it.
std::string messages_for_author(const std::string& log, const std::string& path,
                                const std::string& library);

}  // namespace grundy::app
