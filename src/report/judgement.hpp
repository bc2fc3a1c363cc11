// What became of a file's claims, written for people.
#pragma once

#include <string>

#include "base/value.hpp"

namespace grundy::app {

/// `judgement` is the JSON of `grundy prove`.
std::string judgement_text(const Value& judgement);

}  // namespace grundy::app
