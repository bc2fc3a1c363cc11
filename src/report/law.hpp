// A law, written for people.
#pragma once

#include <string>

#include "base/value.hpp"

namespace grundy::app {

/// `law` is the JSON of `grundy law`. All but the function is a comment, so the whole text can be
/// appended to the rules file.
std::string law_text(const Value& law);

}  // namespace grundy::app
