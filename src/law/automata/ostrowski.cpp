#include "law/automata/ostrowski.hpp"

#include "law/automata/arithmetic.hpp"
#include "law/automata/expansion.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::automata {
namespace {

/// `longer` is spelt as `shorter` with a zero appended.
Relation appended_zero(Numeration numeration, const std::string& shorter,
                       const std::string& longer) {
    // The state is the digit that the shorter number must show next; `radix` is dead.
    const Digit radix = numeration.radix();
    const auto step = [&](Digit due, Letter letter) {
        return letter % radix == due ? letter / radix : radix;
    };
    const auto is_zero = [](Digit due) { return due == 0; };
    return from_digits(numeration, {shorter, longer},
                       explore<Digit>(0, letter_count(radix, 2), step, is_zero));
}

/// Where the first digits that differ are in this order: -1, 0 if there are none, or 1. Greedy
/// spellings are in the order of their numbers.
Relation spelt_in_order(Numeration numeration, const std::string& left, const std::string& right,
                        int order) {
    const Digit radix = numeration.radix();
    const auto step = [&](int seen, Letter letter) {
        if (seen != 0 || letter % radix == letter / radix) return seen;
        return letter % radix < letter / radix ? -1 : 1;
    };
    const auto is_wanted = [&](int seen) { return seen == order; };
    return from_digits(numeration, {left, right},
                       explore(0, letter_count(radix, 2), step, is_wanted));
}

}  // namespace

std::int64_t discriminant(Numeration ostrowski) {
    const std::int64_t a = ostrowski.radix() - 1;
    return a * a + 4;
}

std::optional<std::pair<Integer, Integer>> root_ratio(Numeration ostrowski, const Integer& number) {
    const Integer common = calculate(Op::gcd, number, discriminant(ostrowski));
    const Integer up = calculate(Op::isqrt, number / common, 0);
    const Integer down = calculate(Op::isqrt, discriminant(ostrowski) / common, 0);
    if (up * up * discriminant(ostrowski) != down * down * number) return std::nullopt;
    return std::pair(up, down);
}

std::optional<Numeration> numeration_of_roots(const Terms& terms) {
    for (const Term& term : subterms(terms)) {
        if (!term.is(Op::isqrt)) continue;
        const Product square = as_product(term.arg(0));
        for (Digit a = 1; a <= max_partial_quotient && square.scale > 0; ++a) {
            const Numeration each = Numeration::ostrowski(a);
            if (root_ratio(each, square.scale)) return each;
        }
    }
    return std::nullopt;
}

// Let t = [a; a, a, ...] and r = 1 + 1 / t. The weights p(i) are the numerators of the convergents
// of r, and their denominators are q(i) = (p(i + 1) - p(i)) / a. So if s is m with a zero appended,
// (s - m) / a is the sum of digit(i) * q(i). That differs from m / r by the sum of
// digit(i) * (-1 / t)**i / (t + 1), which lies in (1 / r - 1, 1 / r), so it is floor((m + 1) / r).
// As 2 * a / r = sqrt(a * a + 4) + a - 2, take m + 1 = 2 * a * number.
Relation root_multiple(Numeration ostrowski, const std::string& number,
                       const std::string& multiple) {
    const std::int64_t a = ostrowski.radix() - 1;
    const auto equal = [&](const arithmetic::Coefficients& coefficients, std::int64_t constant) {
        return arithmetic::equal(ostrowski, coefficients, constant);
    };
    Relation found = appended_zero(ostrowski, "m", "s");
    found = (found & equal({{"s", 1}, {"m", -1}, {"q", -a}}, 0)).exists("s");
    found = (found & equal({{"n", 2 * a}, {"m", -1}}, 1)).exists("m");
    found = (found & equal({{"q", 1}, {"n", 2 - a}, {"f", -1}}, 0)).exists("q");
    return (found | equal({{"n", 1}, {"f", 1}}, 0)).rename({{"n", number}, {"f", multiple}});
}

bool is_addition(const Relation& sum) {
    const Numeration numeration = sum.numeration();
    const auto less = [&](const char* left, const char* right) {
        return spelt_in_order(numeration, left, right, -1);
    };
    const Relation next = less("n", "next") - (less("n", "k") & less("k", "next")).exists("k");
    const auto steps = [&](const char* from, const char* to) {
        return next.rename({{"n", from}, {"next", to}});
    };
    const Relation plus_zero = (sum - less("k", "y").exists("k")).exists("y");
    if (!(plus_zero ^ spelt_in_order(numeration, "x", "z", 0)).is_empty()) return false;
    // x + (y + 1) = z exactly when x + y = z - 1.
    const Relation plus_next = (sum.rename("y", "k") & steps("y", "k")).exists("k");
    const Relation next_sum = (sum.rename("z", "k") & steps("k", "z")).exists("k");
    return (plus_next ^ next_sum).is_empty();
}

}  // namespace grundy::app::automata
