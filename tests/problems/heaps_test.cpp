// bash-plus, uri-futatsu, prime-powers and paper-cut against searches of their rules.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "grundy/problems/bash_plus.hpp"
#include "grundy/problems/paper_cut.hpp"
#include "grundy/problems/prime_powers.hpp"
#include "grundy/problems/uri_futatsu.hpp"

namespace grundy::problems {
namespace {

constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

/// wins[n][wait] for heaps up to `most`.
std::vector<std::vector<bool>> search_bash_plus(std::size_t most, std::size_t m, std::size_t k,
                                                bool passes) {
    std::vector<std::vector<bool>> wins(most + 1, std::vector<bool>(k + 1));
    for (std::size_t n = 1; n <= most; ++n) {
        for (std::size_t wait = k + 1; wait-- > 0;) {
            bool win = passes && wait == 0 && !wins[n][k];
            for (std::size_t take = 1; take <= std::min(m, n); ++take) {
                win = win || !wins[n - take][wait == 0 ? 0 : wait - 1];
            }
            wins[n][wait] = win;
        }
    }
    return wins;
}

TEST(BashPlus, WinnerAndMoveMatchASearch) {
    for (const bool passes : {true, false}) {
        for (std::size_t m = 1; m <= 9; ++m) {
            for (std::size_t k = 1; k <= 12; ++k) {
                const auto wins = search_bash_plus(200, m, k, passes);
                for (std::size_t n = 0; n <= 200; ++n) {
                    const auto heap = static_cast<std::int64_t>(n);
                    const auto most = static_cast<std::int64_t>(m);
                    const bash_plus::Solution got =
                        passes ? bash_plus::solve(heap, most, static_cast<std::int64_t>(k))
                               : bash_plus::solve_without_passes(heap, most);
                    ASSERT_EQ(got.first_wins, wins[n][0]) << n << ' ' << m << ' ' << k;
                    ASSERT_EQ(got.move.has_value(), got.first_wins);
                    if (!got.move) continue;
                    const auto take = static_cast<std::size_t>(got.move->take);
                    ASSERT_TRUE(take <= std::min(m, n) && (passes || take > 0));
                    ASSERT_FALSE(wins[n - take][take == 0 ? k : 0]) << n << ' ' << m << ' ' << k;
                }
            }
        }
    }
}

TEST(BashPlus, SurvivesTheLargestValues) {
    EXPECT_TRUE(bash_plus::solve(largest, largest, largest).first_wins);
    EXPECT_FALSE(bash_plus::solve(largest, largest - 2, largest).first_wins);
    EXPECT_FALSE(bash_plus::solve(largest, largest - 2, 2).first_wins);
    EXPECT_FALSE(bash_plus::solve_without_passes(largest, largest - 1).first_wins);
    EXPECT_EQ(bash_plus::period(largest - 2, 2), largest);
    EXPECT_EQ(bash_plus::period(largest - 1, 2), std::nullopt);
    EXPECT_THROW(bash_plus::solve(5, 2, 0), std::invalid_argument);
}

/// The finite model: amounts of one kind with the same whole part play alike.
class CupSearch {
public:
    enum Kind : std::uint8_t { whole, rational, irrational };
    using State = std::vector<std::array<std::int64_t, 4>>;  // Litres, kind, least, most.

    bool wins(State state, bool yuri) {
        std::sort(state.begin(), state.end());
        if (const auto found = known_.find({state, yuri}); found != known_.end()) {
            return found->second;
        }
        bool win = false;
        for (std::size_t i = 0; i < state.size() && !win; ++i) {
            const auto [litres, kind, least, most] = state[i];
            for (const Kind after : {whole, rational, irrational}) {
                const bool by_yuri = (kind == irrational) == (after == irrational);
                const bool by_muri = kind == irrational || after == irrational;
                if (yuri ? !by_yuri : !by_muri) continue;
                const std::int64_t low = litres - most + (after == whole && kind != whole ? 1 : 0);
                const std::int64_t high =
                    litres - least - (after != whole && kind == whole ? 1 : 0);
                for (std::int64_t rest = std::max<std::int64_t>(low, 0); rest <= high; ++rest) {
                    State next = state;
                    next[i] = {rest, after, least, most};
                    win = win || !wins(next, !yuri);
                }
            }
        }
        return known_[{state, yuri}] = win;
    }

    testing::AssertionResult confirms(const std::vector<uri_futatsu::Cup>& cups) {
        State state;
        for (const auto& cup : cups) state.push_back({cup.litres, whole, cup.least, cup.most});
        const auto fail = [start = state](const char* what) {
            return testing::AssertionFailure() << what << ": " << testing::PrintToString(start);
        };
        const uri_futatsu::Solution got = uri_futatsu::solve(cups);
        const bool yuri = wins(state, true) && !wins(state, false);
        if (yuri != (got.winner == uri_futatsu::Drinker::yuri)) return fail("wrong winner");
        if (!got.move) return wins(state, true) ? fail("no move") : testing::AssertionSuccess();

        auto& [litres, kind, least, most] = state.at(got.move->cup);
        const std::int64_t at_most = got.move->litres + (yuri ? 0 : 1);
        if (got.move->litres < least || at_most > std::min(most, litres)) return fail("illegal");
        litres -= at_most;
        kind = yuri ? whole : irrational;
        return wins(state, !yuri) ? fail("losing move") : testing::AssertionSuccess();
    }

private:
    std::map<std::pair<State, bool>, bool> known_;
};

std::vector<uri_futatsu::Cup> all_cups(std::int64_t litres, std::int64_t drink) {
    std::vector<uri_futatsu::Cup> cups;
    for (std::int64_t most = 1; most <= drink; ++most) {
        for (std::int64_t least = 1; least <= most; ++least) {
            for (std::int64_t w = 0; w <= litres; ++w) cups.push_back({w, least, most});
        }
    }
    return cups;
}

TEST(UriFutatsu, WinnerAndMoveMatchASearchOfOneOrTwoCups) {
    CupSearch search;
    for (const auto& cup : all_cups(40, 9)) ASSERT_TRUE(search.confirms({cup}));
    const auto cups = all_cups(12, 5);
    for (const auto& first : cups) {
        for (const auto& second : cups) ASSERT_TRUE(search.confirms({first, second}));
    }
}

TEST(UriFutatsu, WinnerAndMoveMatchASearchOfThreeCups) {
    CupSearch search;
    std::mt19937 random(1);
    const std::array<std::array<std::int64_t, 2>, 3> limits{{{2, 7}, {2, 5}, {3, 7}}};
    for (int test = 0; test < 1500; ++test) {
        std::vector<uri_futatsu::Cup> cups;
        cups.reserve(limits.size());
        for (const auto& limit : limits) {
            cups.push_back({static_cast<std::int64_t>(random() % 14), limit[0], limit[1]});
        }
        std::shuffle(cups.begin(), cups.end(), random);
        ASSERT_TRUE(search.confirms(cups));
    }
}

TEST(UriFutatsu, ScalingUpToTheLargestValuesKeepsTheWinner) {
    const auto cups = all_cups(7, 7);
    const auto scaled = [](const uri_futatsu::Cup& cup) {
        constexpr std::int64_t scale = largest / 7;
        return uri_futatsu::Cup{cup.litres * scale, cup.least * scale, cup.most * scale};
    };
    for (const auto& a : cups) {
        for (const auto& b : cups) {
            ASSERT_EQ(uri_futatsu::solve(std::array{a, b}).winner,
                      uri_futatsu::solve(std::array{scaled(a), scaled(b)}).winner);
        }
    }
}

using Numbers = std::vector<std::int64_t>;

Numbers divided(Numbers numbers, std::int64_t power) {
    for (std::int64_t& number : numbers) number /= number % power == 0 ? power : 1;
    return numbers;
}

bool is_prime_power(std::int64_t number) {
    std::int64_t prime = 2;
    while (number % prime != 0) ++prime;
    while (number % prime == 0) number /= prime;
    return number == 1;
}

Nimber search_prime_powers(Numbers numbers, std::map<Numbers, Nimber>& known) {
    std::sort(numbers.begin(), numbers.end());
    if (const auto found = known.find(numbers); found != known.end()) return found->second;
    std::vector<Nimber> options;
    for (std::int64_t power = 2; power <= numbers.back(); ++power) {
        const Numbers next = divided(numbers, power);
        if (next != numbers && is_prime_power(power)) {
            options.push_back(search_prime_powers(next, known));
        }
    }
    return known[numbers] = mex(options);
}

TEST(PrimePowers, ValueAndMoveMatchASearch) {
    std::vector<Numbers> lists;
    for (std::int64_t a = 1; a <= 36; ++a) {
        for (std::int64_t b = 1; b <= a; ++b) {
            for (std::int64_t c = 1; c <= b; ++c) lists.push_back({a, b, c});
        }
    }
    for (int exponents = 1; exponents < 1 << 9; ++exponents) {
        lists.emplace_back();
        for (int bit = 1; bit <= exponents; bit *= 2) {
            if ((exponents & bit) != 0) lists.back().push_back(2 * bit);
        }
    }
    std::map<Numbers, Nimber> known;
    for (const Numbers& numbers : lists) {
        const prime_powers::Solution got = prime_powers::solve(numbers);
        ASSERT_EQ(got.nim_sum, search_prime_powers(numbers, known));
        ASSERT_EQ(got.first_wins, got.nim_sum != 0);
        ASSERT_EQ(got.move.has_value(), got.first_wins);
        if (!got.move) continue;
        std::int64_t power = 1;
        for (int i = 0; i < got.move->exponent; ++i) power *= got.move->prime;
        ASSERT_TRUE(is_prime_power(power));
        ASSERT_EQ(search_prime_powers(divided(numbers, power), known), 0U);
    }
}

std::vector<std::uint64_t> trial_division(std::uint64_t n) {
    std::vector<std::uint64_t> factors;
    for (std::uint64_t p = 2; p * p <= n; ++p) {
        for (; n % p == 0; n /= p) factors.push_back(p);
    }
    if (n > 1) factors.push_back(n);
    return factors;
}

TEST(PrimeFactors, MatchTrialDivision) {
    for (std::uint64_t n = 1; n < 100'000; ++n) {
        ASSERT_EQ(detail::prime_factors(n), trial_division(n));
    }
    std::mt19937_64 random(2);
    for (int test = 0; test < 1000; ++test) {
        const std::uint64_t n = (random() >> 29) + 1;
        ASSERT_EQ(detail::prime_factors(n), trial_division(n));
    }
}

TEST(PrimeFactors, SplitPseudoprimesAndLargeSquares) {
    const std::vector<std::vector<std::uint64_t>> products{
        {151, 751, 28351},           {149491, 747451, 34233211}, {3037000493, 3037000493},
        {2097143, 2097143, 2097143}, {998244353, 1000000007},    {9223372036854775783U}};
    for (const auto& factors : products) {
        const std::uint64_t n =
            std::accumulate(factors.begin(), factors.end(), std::uint64_t{1}, std::multiplies<>());
        EXPECT_EQ(detail::prime_factors(n), factors);
    }
}

/// A sheet as one bit for each open unit of an inner line.
struct SheetSearch {
    std::vector<paper_cut::Cut> cuts;  // Every legal one, in both directions.
    std::vector<bool> wins;
    std::int64_t n;
    std::int64_t m;

    SheetSearch(std::int64_t width, std::int64_t height) : n(width), m(height) {
        for (std::int64_t a = 0; a <= std::max(n, m); ++a) {
            for (std::int64_t b = 0; b <= std::max(n, m); ++b) {
                if (a == b) continue;
                for (std::int64_t x = 1; x < n && a <= m && b <= m; ++x)
                    cuts.push_back({x, a, x, b});
                for (std::int64_t y = 1; y < m && a <= n && b <= n; ++y)
                    cuts.push_back({a, y, b, y});
            }
        }
        wins.resize(std::size_t{1} << ((n - 1) * m + (m - 1) * n));
        for (std::size_t open = wins.size(); open-- > 0;) {
            wins[open] = std::ranges::any_of(cuts, [&](auto cut) { return is_winning(open, cut); });
        }
    }

    [[nodiscard]] std::size_t units(const paper_cut::Cut& cut) const {
        std::size_t bits = 0;
        for (std::int64_t y = std::min(cut.yb, cut.ye); y < std::max(cut.yb, cut.ye); ++y) {
            bits |= std::size_t{1} << ((cut.xb - 1) * m + y);
        }
        for (std::int64_t x = std::min(cut.xb, cut.xe); x < std::max(cut.xb, cut.xe); ++x) {
            bits |= std::size_t{1} << ((n - 1) * m + (cut.yb - 1) * n + x);
        }
        return bits;
    }

    [[nodiscard]] bool is_winning(std::size_t open, const paper_cut::Cut& cut) const {
        const std::size_t after = open | units(cut);
        return after != open && !wins[after];
    }
};

TEST(PaperCut, WinnerMoveAndCheckerMatchASearchOfEverySmallSheet) {
    std::mt19937 random(3);
    const std::vector<std::pair<int, int>> sizes{{1, 1}, {1, 6}, {5, 1}, {2, 2}, {2, 3},
                                                 {3, 2}, {2, 4}, {5, 2}, {3, 3}};
    for (const auto& size : sizes) {
        SheetSearch sheet(size.first, size.second);
        for (std::size_t open = 0; open < sheet.wins.size(); ++open) {
            // Reach this position by cuts that may overlap or nest.
            std::shuffle(sheet.cuts.begin(), sheet.cuts.end(), random);
            std::vector<paper_cut::Cut> made;
            std::size_t covered = 0;
            for (const paper_cut::Cut& cut : sheet.cuts) {
                if (covered == open || (sheet.units(cut) & ~open) != 0) continue;
                made.push_back(cut);
                covered |= sheet.units(cut);
            }
            const paper_cut::Solution got = paper_cut::solve(sheet.n, sheet.m, made);
            ASSERT_EQ(got.first_wins, sheet.wins[open]);
            ASSERT_EQ(got.move.has_value(), got.first_wins);
            if (got.move) {
                ASSERT_EQ(paper_cut::flaw(sheet.n, sheet.m, *got.move), "");
                ASSERT_TRUE(sheet.is_winning(open, *got.move));
            }
            for (std::size_t i = 0; i < std::min<std::size_t>(sheet.cuts.size(), 6); ++i) {
                ASSERT_EQ(paper_cut::is_winning_cut(sheet.n, sheet.m, made, sheet.cuts[i]),
                          sheet.is_winning(open, sheet.cuts[i]));
            }
        }
    }
}

TEST(PaperCut, NamesEachKindOfIllegalCut) {
    EXPECT_EQ(paper_cut::flaw(3, 2, {1, 0, 1, 3}), "leaves the sheet");
    EXPECT_EQ(paper_cut::flaw(3, 2, {-1, 1, 1, 1}), "leaves the sheet");
    EXPECT_EQ(paper_cut::flaw(3, 2, {1, 1, 1, 1}), "has no length");
    EXPECT_EQ(paper_cut::flaw(3, 2, {1, 1, 2, 2}), "is neither horizontal nor vertical");
    EXPECT_EQ(paper_cut::flaw(3, 2, {0, 2, 1, 2}), "runs along the border");
    EXPECT_EQ(paper_cut::flaw(3, 2, {2, 0, 2, 2}), "");
    EXPECT_FALSE(paper_cut::is_winning_cut(2, 1, {}, {0, 0, 0, 1}));
}

TEST(PaperCut, SurvivesTheLargestSheet) {
    const std::array<paper_cut::Cut, 1> cuts{{{largest - 1, largest, largest - 1, 5}}};
    const paper_cut::Solution got = paper_cut::solve(largest, largest, cuts);
    EXPECT_EQ(got.nim_sum, static_cast<Nimber>(largest ^ 5));
    EXPECT_TRUE(paper_cut::is_winning_cut(largest, largest, cuts, got.move.value_or(cuts[0])));
}

}  // namespace
}  // namespace grundy::problems
