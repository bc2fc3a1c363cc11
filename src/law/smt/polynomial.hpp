// Polynomials with integer coefficients, in named variables.
#pragma once

#include <concepts>
#include <string>
#include <utility>
#include <vector>

#include "base/integer.hpp"

namespace grundy::app::smt {

/// Sorted, with repeats; empty for the constant.
using Monomial = std::vector<std::string>;

/// Whatever would make one of more than 400 summands, or of a degree above 12, throws Unsupported.
class Polynomial {
public:
    using Summand = std::pair<Monomial, Integer>;

    Polynomial() = default;
    Polynomial(const Integer& number);
    template <std::integral Number>
    Polynomial(Number number) : Polynomial(Integer(number)) {}
    explicit Polynomial(std::vector<Summand> summands);
    static Polynomial of(Monomial monomial, const Integer& coefficient = 1);
    static Polynomial variable(const std::string& name) { return of(Monomial(1, name)); }

    /// No coefficient is 0, and the leading one is first.
    [[nodiscard]] const std::vector<Summand>& summands() const { return summands_; }
    [[nodiscard]] std::size_t degree() const { return is_zero() ? 0 : summands_[0].first.size(); }
    [[nodiscard]] bool is_zero() const { return summands_.empty(); }
    [[nodiscard]] bool is_number() const { return degree() == 0; }
    [[nodiscard]] Integer coefficient(const Monomial& monomial) const;
    [[nodiscard]] Integer constant() const { return coefficient({}); }
    /// The first variable of its leading monomial. Requires that it is no number.
    [[nodiscard]] const std::string& leading_name() const { return summands_.at(0).first.at(0); }

    [[nodiscard]] Polynomial replaced(const std::string& name, const Polynomial& value) const;
    /// Each coefficient divided by `size` to the nearest; the constant is rounded down.
    [[nodiscard]] Polynomial rounded(const Integer& size) const;
    /// The quotient of long division, in which summands that do not divide are left over.
    [[nodiscard]] Polynomial quotient(const Polynomial& divisor) const;

    friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
    friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + b * -1; }
    friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
    bool operator==(const Polynomial&) const = default;
    /// Any fixed order, for sorting.
    friend bool operator<(const Polynomial& a, const Polynomial& b);

private:
    std::vector<Summand> summands_;
};

/// Appends `item` unless it is there. Time O(size).
template <class Item>
void add_once(std::vector<Item>& items, Item item) {
    for (const Item& other : items) {
        if (other == item) return;
    }
    items.push_back(std::move(item));
}

}  // namespace grundy::app::smt
