// Arithmetic on linear forms. No coefficient of a result is 0.
#pragma once

#include "term/rewriting.hpp"

namespace grundy::app {

/// base + factor * other.
LinearForm plus_multiple(const LinearForm& base, const Integer& factor, const LinearForm& other);

Integer coefficient_of(const LinearForm& form, const std::string& name);

/// With `value` in place of the variable.
LinearForm replaced(const LinearForm& form, const std::string& name, const LinearForm& value);

}  // namespace grundy::app
