// Pieces of the text that tells of laws and proofs.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace grundy::app {

/// The words of `sentences` in lines of moderate width, each after `margin`.
std::string wrapped(const std::string& sentences, std::string_view margin = "");

/// A dict such as `n=0.. m=1..`. Strings stand as they are.
std::string names_and_values(const Value& dict);

}  // namespace grundy::app
