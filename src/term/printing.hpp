// Terms and modules as Python.
#pragma once

#include <string>

#include "term/module.hpp"

namespace grundy::app {

/// An expression with no more brackets than Python needs.
std::string to_python(const Term& term);

/// Whole source, with the imports and helpers that it needs. Lines are wrapped, and bit operations
/// have the brackets that a reader of C++ expects.
std::string to_python(const Module& module);

}  // namespace grundy::app
