// One term as a Python expression; printing.hpp lays these out.
#pragma once

#include <string>

#include "term/term.hpp"

namespace grundy::app {

enum class Brackets : std::uint8_t { fewest, for_people };

std::string expression_text(const Term& term, Brackets brackets);

/// As `expression_text` for people, but a tuple of several items goes without its brackets.
std::string bare_text(const Term& term);

}  // namespace grundy::app
