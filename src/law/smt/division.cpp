// How an Encoding divides.
//
// Z3 copes badly with many unbounded quotients. So we start from the likest earlier division, take
// out what plainly divides, and are left with a quotient that is small.
#include <fmt/format.h>

#include <algorithm>

#include "law/smt/encoding.hpp"

namespace grundy::app::smt {
namespace {

bool is_positive_number(const Polynomial& d) { return d.is_number() && d.constant() > 0; }

bool has_one_variable(const Polynomial& a) {
    std::size_t count = 0;
    for (const Polynomial::Summand& summand : a.summands()) count += summand.first.size();
    return count == 1;
}

}  // namespace

Encoding::Division Encoding::division(const Polynomial& a, const Polynomial& d) {
    if (const auto found = divisions_.find({a, d}); found != divisions_.end()) return found->second;
    const bool by_cases =
        is_positive_number(d) && has_one_variable(a) && choices_.contains(a.leading_name());
    Division made = by_cases ? division_by_cases(a, d) : new_division(a, d);
    divisions_.insert_or_assign({a, d}, made);
    return made;
}

Encoding::Division Encoding::division_by_cases(const Polynomial& a, const Polynomial& d) {
    const std::vector<Polynomial> cases = branches(a);
    const std::string& test = choices_.at(a.leading_name()).test;
    const auto [q, r] = division(cases.at(0), d);
    const auto [other_q, other_r] = division(cases.at(1), d);
    // It stays outside the choice, so that it can cancel later.
    const Polynomial& usual = other_q.degree() > q.degree() ? other_q : q;
    Polynomial quotient = usual + choice(test, q - usual, other_q - usual);
    return {std::move(quotient), choice(test, r, other_r)};
}

Encoding::Division Encoding::new_division(const Polynomial& a, const Polynomial& d) {
    const bool by_number = is_positive_number(d);
    const Polynomial dividend = spelled_out(a, d);
    // Throughout, dividend = q * d + r + rest, where r is 0 or a remainder by d.
    Polynomial q;
    Polynomial r;
    Polynomial rest;
    int least_weight = std::numeric_limits<int>::max();
    const auto start_from = [&](const Polynomial& other, const Division& known) {
        const Polynomial difference = dividend - other;
        const Polynomial whole =
            by_number ? difference.rounded(d.constant()) : difference.quotient(d);
        const Polynomial left = difference - whole * d;
        if (const int own = weight(left, d); own < least_weight) {
            least_weight = own;
            q = known.quotient + whole;
            r = known.remainder;
            rest = left;
        }
    };
    start_from(0, {});
    for (const auto& [other, known] : earlier_[d]) start_from(other, known);

    if (by_number && rest.is_number()) {
        if (rest.is_zero() || r.is_zero()) return {q, r + rest};
        const Polynomial carry = choice(relation(r + rest, Op::greater_equal, d), 1, 0);
        return {q + carry, r + rest - carry * d};
    }
    const Polynomial step = fresh("q");
    const Polynomial remainder = fresh("r");
    fact(relation(r + rest, Op::equal, step * d + remainder));
    bound_remainder(remainder, d);
    if (d.is_number()) {
        suggest_small_cases(step);
    } else {
        add_once(products_, Product{step, d});
        add_once(products_, Product{q + step, d});
        steps_.push_back({step, d});
    }
    Division made{q + step, remainder};
    add_once(divisors_, d);
    earlier_[d].emplace_back(dividend, made);
    remainders_.emplace(remainder.leading_name(),
                        Remainder{d, r.is_zero() ? remainder : r + rest - step * d});
    if (!r.is_zero()) small_.insert(step.leading_name());
    return made;
}

void Encoding::bound_remainder(const Polynomial& remainder, const Polynomial& d) {
    for (const bool positive : {true, false}) {
        const Op sign = positive ? Op::greater : Op::less;
        const std::vector bounds{relation(remainder, positive ? Op::greater_equal : Op::less_equal),
                                 relation(d, sign, remainder)};
        const std::string inside = fmt::format("(and {})", fmt::join(bounds, " "));
        if (!d.is_number()) {
            fact(fmt::format("(=> {} {})", relation(d, sign), inside));
        } else if (positive ? d.constant() > 0 : d.constant() < 0) {
            fact(inside);
        }
    }
}

void Encoding::suggest_small_cases(const Polynomial& step) {
    std::vector<std::string> cases;
    for (const int i : {0, 1, -1}) {
        cases.push_back(fmt::format("(and {} {})", relation(step, Op::greater_equal, i),
                                    relation(step, Op::less_equal, i)));
    }
    cases.push_back(relation(step, Op::less_equal, -2));
    cases.push_back(relation(step, Op::greater_equal, 2));
    fact(fmt::format("(or {})", fmt::join(cases, " ")), "cases to try first");
}

Polynomial Encoding::spelled_out(const Polynomial& a, const Polynomial& d) const {
    for (const auto& [monomial, factor] : a.summands()) {
        const auto found = monomial.size() == 1 ? remainders_.find(monomial[0]) : remainders_.end();
        if (found == remainders_.end()) continue;
        const auto& [divisor, value] = found->second;
        if (divisor != d && value != Polynomial::of(monomial)) {
            return spelled_out(a - Polynomial::of(monomial, factor) + value * factor, d);
        }
    }
    return a;
}

int Encoding::weight(const Polynomial& a, const Polynomial& d) const {
    std::set<std::string> of_divisor;
    for (const Polynomial::Summand& summand : d.summands()) {
        of_divisor.insert(summand.first.begin(), summand.first.end());
    }
    const auto is_light = [&](const std::string& factor) {
        const auto found = remainders_.find(factor);
        return choices_.contains(factor) || small_.contains(factor) ||
               of_divisor.contains(factor) ||
               (found != remainders_.end() && found->second.divisor == d);
    };
    int total = 0;
    for (const Polynomial::Summand& summand : a.summands()) {
        if (!summand.first.empty()) total += std::ranges::all_of(summand.first, is_light) ? 1 : 4;
    }
    return total;
}

}  // namespace grundy::app::smt
