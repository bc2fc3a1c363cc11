#include "base/integer.hpp"

#include <algorithm>
#include <bit>

#include "base/big_integer.hpp"

namespace grundy::app {

Integer::Integer(const mpz_class& number) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (number.fits_slong_p()) {
        small_ = number.get_si();
    } else {
        small_ = number < 0 ? Limits::min() : Limits::max();
        big_ = std::make_shared<const mpz_class>(number);
    }
}

Integer Integer::of(const Value& value) {
    return value.is_small_integer() ? Integer(value.integer()) : Integer(to_big_integer(value));
}

Value Integer::value() const { return big_ ? to_value(*big_) : Value(small_); }

std::string Integer::text() const { return big_ ? big_->get_str() : std::to_string(small_); }

int Integer::bit_length() const {
    if (big_) return static_cast<int>(mpz_sizeinbase(big_->get_mpz_t(), 2));
    const auto bits = static_cast<std::uint64_t>(small_);
    return static_cast<int>(std::bit_width(small_ < 0 ? 0 - bits : bits));
}

Integer Integer::add(const Integer& a, const Integer& b) { return Integer(a.big() + b.big()); }

Integer Integer::subtract(const Integer& a, const Integer& b) { return Integer(a.big() - b.big()); }

int Integer::compare(const Integer& a, const Integer& b) { return cmp(a.big(), b.big()); }

Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t product = 0;
    if (a.big_ || b.big_ || __builtin_mul_overflow(a.small_, b.small_, &product)) {
        return Integer(a.big() * b.big());
    }
    return product;
}

Integer operator/(const Integer& a, const Integer& b) {
    if (!a.big_ && !b.big_ && a.small_ >= 0 && b.small_ > 0) return a.small_ / b.small_;
    mpz_class quotient;
    mpz_fdiv_q(quotient.get_mpz_t(), a.big().get_mpz_t(), b.big().get_mpz_t());
    return Integer(quotient);
}

Integer operator%(const Integer& a, const Integer& b) { return a - a / b * b; }

Integer operator^(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? Integer(a.big() ^ b.big()) : Integer(a.small_ ^ b.small_);
}

Integer operator&(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? Integer(a.big() & b.big()) : Integer(a.small_ & b.small_);
}

Integer operator|(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? Integer(a.big() | b.big()) : Integer(a.small_ | b.small_);
}

Integer operator<<(const Integer& a, std::int64_t bits) {
    if (bits < 63) return a * (std::int64_t{1} << bits);
    return Integer(a.big() << static_cast<mp_bitcnt_t>(bits));
}

Integer operator>>(const Integer& a, std::int64_t bits) {
    if (!a.big_) return a.small_ >> std::min<std::int64_t>(bits, 63);
    return Integer(*a.big_ >> static_cast<mp_bitcnt_t>(bits));
}

std::string with_commas(const Integer& number) {
    std::string text = abs(number).text();
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return number < 0 ? "-" + text : text;
}

std::string counted(std::int64_t number, std::string_view noun) {
    return with_commas(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

}  // namespace grundy::app
