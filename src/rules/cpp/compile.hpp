// From a C++ rules file to a shared library, through the cache.
#pragma once

#include <string>
#include <vector>

#include "grundy/core/budget.hpp"

namespace grundy::app {

struct CompiledFile {
    std::string library;               ///< the bytes of a shared object
    std::vector<std::string> headers;  ///< the texts of the user's own headers that it includes
};

/// `source` is the text of the file at `path`. The cache is used only if every header is as it was.
/// Throws BadInput, with the compiler's messages, and LimitReached.
CompiledFile compile_cpp_rules(const std::string& path, const std::string& source, Budget& budget);

}  // namespace grundy::app
