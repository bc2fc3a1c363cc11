#include "law/guess/features.hpp"

#include "law/guess/enumerator.hpp"
#include "law/guess/operators.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t rows_to_tell_terms_apart = 100;
constexpr std::int64_t max_enumerated_features = 500;

Features applied(const Features& operands, int cost,
                 const std::function<Term(const Term&)>& operation) {
    Features features;
    features.reserve(operands.size());
    for (const Feature& each : operands) {
        features.push_back({operation(each.term), each.cost + cost});
    }
    return features;
}

Features applied(const Features& operands, Unary op) {
    return applied(operands, 1, [&](const Term& x) { return term_of(op, x); });
}

/// Each costs 2.
Features of_pairs(const Features& operands,
                  const std::function<Terms(const Term&, const Term&)>& operations) {
    Features features;
    for (auto first = operands.begin(); first != operands.end(); ++first) {
        for (auto second = first + 1; second != operands.end(); ++second) {
            for (const Term& term : operations(first->term, second->term)) {
                features.push_back({term, 2});
            }
        }
    }
    return features;
}

/// With multiplicity, the least first.
Function prime_factors_function(const std::string& name) {
    const Term number = var("number");
    const Term factors = var("factors");
    const Term prime = var("prime");
    const Block divide_out{append(factors, prime), update(number, Op::divide, prime)};
    return {name,
            {"number"},
            {assign(factors, list_term()), assign(prime, 2),
             while_(prime * prime <= number,
                    {while_(eq(number % prime, 0), divide_out), update(prime, Op::add, 1)}),
             if_then(number > 1, {append(factors, number)}), return_(factors)}};
}

Function divisor_count_function(const std::string& name) {
    const Term number = var("number");
    const Term count = var("count");
    const Term divisor = var("divisor");
    const Instruction count_pair = update(count, Op::add, if_(eq(divisor * divisor, number), 1, 2));
    return {name,
            {"number"},
            {assign(count, 0), assign(divisor, 1),
             while_(divisor * divisor <= number,
                    {if_then(eq(number % divisor, 0), {count_pair}), update(divisor, Op::add, 1)}),
             return_(count)}};
}

}  // namespace

Features concatenated(std::initializer_list<Features> families) {
    Features all;
    for (const Features& family : families) all.insert(all.end(), family.begin(), family.end());
    return all;
}

Features residues(const Features& features, const std::vector<int>& moduli) {
    Features all;
    for (const int modulus : moduli) {
        for (const Feature& each : features) {
            all.push_back({each.term % modulus, each.cost + (modulus > 4 ? 2 : 1)});
        }
    }
    return all;
}

Features linear_features(const Features& operands) {
    const Features pairs = of_pairs(operands, [](const Term& x, const Term& y) {
        return Terms{x + y, abs(x - y), maximum(x, y), minimum(x, y)};
    });
    return concatenated(
        {operands, residues(operands, {2}), applied(operands, Unary::twice), pairs});
}

Features difference_features(const Features& operands) {
    const Features differences = of_pairs(operands, [](const Term& x, const Term& y) {
        return Terms{x - y, y - x};
    });
    const Features distances =
        of_pairs(operands, [](const Term& x, const Term& y) { return Terms{abs(x - y)}; });
    const Features plain = concatenated({operands, differences});
    return concatenated({plain, distances, residues(plain, {2}), applied(plain, Unary::half)});
}

Features residue_features(const Features& operands) {
    const Features pairs = of_pairs(operands, [](const Term& x, const Term& y) {
        return Terms{x + y, x - y, minimum(x, y), maximum(x, y)};
    });
    const Features small = pairs.empty() ? residues(operands, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
                                         : residues(operands, {2, 3, 4, 5});
    return concatenated({operands, small, residues(pairs, {2, 3}),
                         residues(applied(operands, Unary::previous), {4})});
}

Features remainder_features(const Features& operands) {
    Features features = concatenated(
        {operands, of_pairs(operands, [](const Term& x, const Term& y) { return Terms{x * y}; })});
    for (const Feature& dividend : operands) {
        Features others = operands;
        std::erase(others, dividend);
        const Features sums =
            of_pairs(others, [](const Term& x, const Term& y) { return Terms{x + y}; });
        for (const Feature& divisor : concatenated({others, applied(others, Unary::next), sums})) {
            features.push_back({dividend.term % divisor.term, divisor.cost + 1});
            features.push_back({dividend.term / divisor.term % 2, divisor.cost + 2});
        }
        for (const Feature& divisor : others) features.push_back({dividend.term / divisor.term, 2});
    }
    return features;
}

Features symmetric_features(const Features& operands) {
    const auto folded = [&](Op op) {
        Term total = operands[0].term;
        for (std::size_t i = 1; i < operands.size(); ++i) {
            total = make_term(op, {total, operands[i].term});
        }
        return total;
    };
    Terms items;
    items.reserve(operands.size());
    for (const Feature& each : operands) items.push_back(each.term);
    const Term second_least = item_at(make_term(Op::sorted, {tuple_term(items)}), 1);
    const Features plain{{folded(Op::add)},
                         {folded(Op::max)},
                         {folded(Op::min)},
                         {folded(Op::bit_xor)},
                         {second_least}};
    const Feature rest{folded(Op::add) - folded(Op::max), 2};
    return concatenated({plain,
                         {{2 * folded(Op::max), 2}, rest},
                         residues(concatenated({plain, {rest}}), {2, 3, 4})});
}

Features quadratic_features(const Features& operands) {
    const Term low = minimum(operands.front().term, operands.back().term);
    const Term high = maximum(operands.front().term, operands.back().term);
    const Terms factors{low, high, high - low, high + low, 2 * low};
    Features features = operands;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        for (std::size_t j = i; j < factors.size(); ++j) {
            features.push_back({factors[i] * factors[j], 2});
        }
    }
    return features;
}

Features bit_features(const Features& operands) {
    const Features lowest = applied(operands, Unary::lowest_bit);
    const Features counts =
        concatenated({applied(operands, Unary::bit_length), applied(lowest, Unary::bit_length),
                      applied(operands, Unary::bit_count)});
    return concatenated({operands, residues(concatenated({operands, counts}), {2}), lowest, counts,
                         applied(operands, 2, [](const Term& x) { return x & (x + 1); })});
}

Features enumerated_features(const Features& operands, Evidence& evidence) {
    const Grammar grammar{{Unary::next, Unary::previous, Unary::half},
                          {Binary::modulo, Binary::divide, Binary::add, Binary::subtract}};
    TermEnumerator terms(evidence.table(rows_to_tell_terms_apart), operands, grammar,
                         max_enumerated_features);
    Features features;
    terms.run([&](TermEnumerator::Id id) {
        features.push_back(terms.feature(id));
        return true;
    });
    return concatenated({features, residues(features, {2})});
}

Features factor_features(const Features& operands, Evidence& evidence) {
    const std::string factors = unused_name("prime_factors", evidence.names());
    const std::string divisors = unused_name("divisor_count", evidence.names());
    evidence.add_helpers({prime_factors_function(factors), divisor_count_function(divisors)});
    const Features common = of_pairs(operands, [](const Term& x, const Term& y) {
        return Terms{make_term(Op::gcd, {x, y})};
    });
    const Features numbers = concatenated({operands, common});
    const auto primes = [&](const Term& x) { return call_of(factors, {x}); };
    const Features counts = concatenated({
        applied(numbers, 1, [&](const Term& x) { return length_of(primes(x)); }),
        applied(operands, 1, [&](const Term& x) { return call_of(divisors, {x}); }),
        applied(operands, 2,
                [&](const Term& x) { return length_of(make_term(Op::as_set, {primes(x)})); }),
        applied(operands, 2, [&](const Term& x) { return length_of(primes(x / (x & -x))); }),
    });
    const auto least_prime = [&](const Term& x) { return make_term(Op::min_of, {primes(x), 1}); };
    const auto exponents = [&](const Term& x) { return make_term(Op::counts, {primes(x)}); };
    const Features extremes = concatenated({
        applied(operands, 2, least_prime),
        applied(operands, 2,
                [&](const Term& x) {
                    return make_term(Op::max_of, {primes(x), 1});
                }),
        applied(operands, 2, [&](const Term& x) { return x / least_prime(x); }),
        applied(operands, 2, [&](const Term& x) { return make_term(Op::xor_of, {exponents(x)}); }),
        applied(operands, 2,
                [&](const Term& x) {
                    return make_term(Op::max_of, {exponents(x), 0});
                }),
    });
    return concatenated({numbers, counts, applied(operands, Unary::bit_count), extremes,
                         residues(concatenated({operands, counts}), {2}), residues(operands, {4})});
}

}  // namespace grundy::app::guess
