// Between Value and GMP's integers.
#pragma once

#include <gmpxx.h>

#include "base/value.hpp"

namespace grundy::app {

/// Requires an integer of any size.
inline mpz_class to_big_integer(const Value& value) {
    if (value.is_small_integer()) return {static_cast<long>(value.integer())};
    return mpz_class(value.text(), 10);
}

inline Value to_value(const mpz_class& number) {
    return number.fits_slong_p() ? Value(number.get_si()) : Value::decimal(number.get_str());
}

}  // namespace grundy::app
