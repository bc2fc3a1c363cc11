// Suggestions for a misspelt word.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grundy::app {

/// " Did you mean 'x'?" for the closest of `known`, or nothing if none is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);

}  // namespace grundy::app
