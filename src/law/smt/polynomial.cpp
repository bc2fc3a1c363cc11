#include "law/smt/polynomial.hpp"

#include <algorithm>
#include <iterator>

#include "term/guarded.hpp"

namespace grundy::app::smt {
namespace {

constexpr std::size_t max_summands = 400;
constexpr std::size_t max_degree = 12;

bool leads(const Polynomial::Summand& a, const Polynomial::Summand& b) {
    return a.first.size() != b.first.size() ? a.first.size() > b.first.size() : a.first < b.first;
}

}  // namespace

Polynomial::Polynomial(const Integer& number) {
    if (number != 0) summands_.emplace_back(Monomial(), number);
}

Polynomial::Polynomial(std::vector<Summand> summands) {
    std::sort(summands.begin(), summands.end(), leads);
    for (Summand& summand : summands) {
        if (!is_zero() && summands_.back().first == summand.first) {
            summands_.back().second += summand.second;
        } else {
            summands_.push_back(std::move(summand));
        }
        if (summands_.back().second == 0) summands_.pop_back();
    }
    if (summands_.size() > max_summands || degree() > max_degree) {
        throw Unsupported("a polynomial is too large");
    }
}

Polynomial Polynomial::of(Monomial monomial, const Integer& coefficient) {
    std::vector<Summand> one;
    one.emplace_back(std::move(monomial), coefficient);
    return Polynomial(std::move(one));
}

Integer Polynomial::coefficient(const Monomial& monomial) const {
    for (const Summand& summand : summands_) {
        if (summand.first == monomial) return summand.second;
    }
    return 0;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
    std::vector<Polynomial::Summand> all = a.summands_;
    all.insert(all.end(), b.summands_.begin(), b.summands_.end());
    return Polynomial(std::move(all));
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    std::vector<Polynomial::Summand> all;
    all.reserve(a.summands_.size() * b.summands_.size());
    for (const auto& [x, c] : a.summands_) {
        for (const auto& [y, d] : b.summands_) {
            Monomial both;
            std::merge(x.begin(), x.end(), y.begin(), y.end(), std::back_inserter(both));
            all.emplace_back(std::move(both), c * d);
        }
    }
    return Polynomial(std::move(all));
}

bool operator<(const Polynomial& a, const Polynomial& b) { return a.summands_ < b.summands_; }

Polynomial Polynomial::replaced(const std::string& name, const Polynomial& value) const {
    Polynomial total;
    for (const auto& [monomial, factor] : summands_) {
        Monomial others = monomial;
        const std::size_t count = std::erase(others, name);
        Polynomial part = of(std::move(others), factor);
        for (std::size_t i = 0; i < count; ++i) part = part * value;
        total = total + part;
    }
    return total;
}

Polynomial Polynomial::rounded(const Integer& size) const {
    std::vector<Summand> all = summands_;
    for (auto& [monomial, factor] : all) {
        factor = (monomial.empty() ? factor : factor + (size - 1) / 2) / size;
    }
    return Polynomial(std::move(all));
}

Polynomial Polynomial::quotient(const Polynomial& divisor) const {
    if (divisor.is_zero()) return {};
    const auto& [lead, scale] = divisor.summands_[0];
    Polynomial rest = *this;
    std::vector<Summand> found;
    while (!rest.is_zero()) {
        const auto [monomial, factor] = rest.summands_[0];
        Monomial others;
        std::set_difference(monomial.begin(), monomial.end(), lead.begin(), lead.end(),
                            std::back_inserter(others));
        if (others.size() + lead.size() == monomial.size() && factor % scale == 0) {
            rest = rest - divisor * of(others, factor / scale);
            found.emplace_back(std::move(others), factor / scale);
        } else {
            rest.summands_.erase(rest.summands_.begin());
        }
    }
    return Polynomial(std::move(found));
}

}  // namespace grundy::app::smt
