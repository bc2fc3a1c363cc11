// An exact integer that costs no allocation while it fits 64 bits.
#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>

#include "base/value.hpp"

namespace grundy::app {

/// Division, remainders and shifts round down, as in Python.
class Integer {
public:
    Integer(std::int64_t number = 0) : small_(number) {}
    explicit Integer(const mpz_class& number);
    /// Requires an integer.
    static Integer of(const Value& value);

    [[nodiscard]] Value value() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] mpz_class big() const { return big_ ? *big_ : mpz_class(small_); }
    /// The nearest number that fits 64 bits.
    [[nodiscard]] std::int64_t clamped() const { return small_; }
    [[nodiscard]] bool is_small() const { return !big_; }
    /// Of the magnitude.
    [[nodiscard]] int bit_length() const;

    friend Integer operator+(const Integer& a, const Integer& b) {
        std::int64_t sum = 0;
        if (a.big_ || b.big_ || __builtin_add_overflow(a.small_, b.small_, &sum)) return add(a, b);
        return sum;
    }
    friend Integer operator-(const Integer& a, const Integer& b) {
        std::int64_t gap = 0;
        if (a.big_ || b.big_ || __builtin_sub_overflow(a.small_, b.small_, &gap)) {
            return subtract(a, b);
        }
        return gap;
    }
    friend Integer operator*(const Integer& a, const Integer& b);
    /// These two require b != 0.
    friend Integer operator/(const Integer& a, const Integer& b);
    friend Integer operator%(const Integer& a, const Integer& b);
    friend Integer operator^(const Integer& a, const Integer& b);
    friend Integer operator&(const Integer& a, const Integer& b);
    friend Integer operator|(const Integer& a, const Integer& b);
    friend Integer operator-(const Integer& a) { return 0 - a; }
    Integer& operator+=(const Integer& other) { return *this = *this + other; }
    Integer& operator-=(const Integer& other) { return *this = *this - other; }
    Integer& operator*=(const Integer& other) { return *this = *this * other; }
    /// These two require bits >= 0.
    friend Integer operator<<(const Integer& a, std::int64_t bits);
    friend Integer operator>>(const Integer& a, std::int64_t bits);

    friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
        return a.big_ || b.big_ ? compare(a, b) <=> 0 : a.small_ <=> b.small_;
    }
    friend bool operator==(const Integer& a, const Integer& b) { return std::is_eq(a <=> b); }
    friend Integer abs(const Integer& a) { return a.small_ < 0 ? 0 - a : a; }

private:
    static Integer add(const Integer& a, const Integer& b);
    static Integer subtract(const Integer& a, const Integer& b);
    static int compare(const Integer& a, const Integer& b);

    std::int64_t small_ = 0;
    std::shared_ptr<const mpz_class> big_;  ///< only if it does not fit
};

/// Such as `1,440`.
std::string with_commas(const Integer& number);

/// Such as `1 test` or `1,440 tests`.
std::string counted(std::int64_t number, std::string_view noun);

}  // namespace grundy::app

template <>
struct std::hash<grundy::app::Integer> {
    std::size_t operator()(const grundy::app::Integer& number) const {
        if (!number.is_small()) return std::hash<std::string>()(number.text());
        return static_cast<std::size_t>(number.clamped());
    }
};
