// A C++ file with the library's headers that it includes, inlined.
#pragma once

#include <functional>
#include <string>

namespace grundy::app {

/// `library` is the folder that holds grundy/. Throws BadInput.
std::string bundle_headers(const std::string& path, const std::string& library,
                           const std::function<void(const std::string&)>& note);

}  // namespace grundy::app
