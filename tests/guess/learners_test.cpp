// The learners on tables that are filled from a known law, with no game behind them.
#include "law/guess/learners.hpp"

#include <gtest/gtest.h>

#include "domain/random.hpp"
#include "law/guess/formula_function.hpp"
#include "law/guess/rivals.hpp"
#include "law/guess/thin_evidence.hpp"
#include "law/guess/tidy.hpp"

namespace grundy::app::guess {
namespace {

using KnownLaw = std::function<std::int64_t(const Point&)>;
using NameList = std::vector<std::string>;

Evidence evidence_from(ClaimKind kind, const NameList& names, const Evidence::RowSource& rows) {
    std::vector<Span> spans;
    spans.reserve(names.size());
    for (const std::string& name : names) spans.push_back({name});
    return {kind, spans, {}, {rows}};
}

/// One name goes from 1 without gaps; more names take random values that grow with the level.
Evidence evidence_of(ClaimKind kind, const NameList& names, const KnownLaw& law) {
    return evidence_from(kind, names, [law, count = names.size()](Level level) {
        const auto index = static_cast<std::size_t>(level);
        const std::array<std::int64_t, 4> ends{1, 400, 2'800, 6'000};
        Random random(index);
        Rows rows;
        for (std::int64_t n = ends.at(index); n < ends.at(index + 1); ++n) {
            Point point(count, n);
            for (std::size_t i = 0; i < count && count > 1; ++i) {
                point[i] = random.between(1, std::int64_t{24} << index);
            }
            rows.add(as_case(point), law(point));
        }
        return rows;
    });
}

std::string source_of(const Formula& formula, ClaimKind kind, const NameList& names) {
    return as_claim(formula, kind, names, {}).source();
}

/// Whether the learners give a formula that agrees with the law at those points.
testing::AssertionResult is_learnt(ClaimKind kind, const NameList& names, const KnownLaw& law,
                                   const std::vector<Point>& far_points) {
    Evidence evidence = evidence_of(kind, names, law);
    std::optional<Formula> formula = quick_formula(evidence);
    if (!formula) formula = thorough_formula(evidence);
    if (!formula) return testing::AssertionFailure() << "no formula";
    FormulaFunction function(*formula, kind, names);
    for (const Point& point : far_points) {
        if (function(as_case(point)) == law(point)) continue;
        return testing::AssertionFailure() << testing::PrintToString(point) << " refutes\n"
                                           << source_of(*formula, kind, names);
    }
    return testing::AssertionSuccess();
}

std::int64_t whole_root(std::int64_t n) { return calculate(Op::isqrt, n, 0).clamped(); }

Column prime_exponents(std::int64_t n) {
    Column exponents;
    for (std::int64_t prime = 2; n > 1; ++prime) {
        if (n % prime == 0) exponents.push_back(0);
        for (; n % prime == 0; n /= prime) ++exponents.back();
    }
    return exponents;
}

TEST(Learners, ContinueSequencesOfLosingNumbers) {
    constexpr std::int64_t big = 1'000'000'000;
    const auto is_square = [](std::int64_t n) { return whole_root(n) * whole_root(n) == n; };
    const auto is_power = [](std::int64_t n) { return 4'052'555'153'018'976'267 % n == 0; };
    const auto is_beatty = [](std::int64_t n) {
        const std::int64_t index = whole_root(n * n / 2) + 1;
        return whole_root(2 * index * index) == n;
    };
    const std::vector<std::pair<std::function<bool(std::int64_t)>, std::int64_t>> sequences{
        {is_square, big * big},
        {[&](std::int64_t n) { return is_square(8 * n + 1); }, big * (big + 1) / 2},
        {is_power, 1'350'851'717'672'992'089},
        {is_beatty, 1'414'213'562}};
    for (const auto& sequence : sequences) {
        const std::int64_t loss = sequence.second;
        ASSERT_TRUE(sequence.first(loss));
        const auto wins = [&](const Point& point) { return sequence.first(point[0]) ? 0 : 1; };
        EXPECT_TRUE(
            is_learnt(ClaimKind::wins, {"n"}, wins, {{loss - 2}, {loss - 1}, {loss}, {loss + 1}}));
    }
}

TEST(Learners, FindLawsOfPrimeFactors) {
    const std::vector<Point> far{{1'000'003}, {735'134'400}, {1 << 30}, {999'983 * 2}};
    const auto nim_sum = [](const Point& point) {
        std::int64_t total = 0;
        for (const std::int64_t exponent : prime_exponents(point[0])) total ^= exponent;
        return total;
    };
    EXPECT_TRUE(is_learnt(ClaimKind::grundy, {"n"}, nim_sum, far));
    const auto is_no_semiprime = [](const Point& point) {
        const Column exponents = prime_exponents(point[0]);
        return exponents == Column{2} || exponents == Column{1, 1} ? 0 : 1;
    };
    EXPECT_TRUE(is_learnt(ClaimKind::wins, {"n"}, is_no_semiprime, far));
}

TEST(Learners, FindAHiddenSumOfFourTerms) {
    const auto law = [](const Point& p) { return (p[0] - 1) ^ (p[1] / 2) ^ (p[2] % p[3]) ^ p[3]; };
    EXPECT_TRUE(is_learnt(ClaimKind::grundy, {"a", "b", "c", "d"}, law,
                          {{123'456, 654'321, 999'999, 1'000}, {1, 1, 1, 1}}));
}

TEST(Learners, FindNothingInNoise) {
    const auto noise = [](const Point& point) { return Random(PointHash()(point)).below(2); };
    for (const NameList& names : {NameList{"n"}, NameList{"a", "b"}}) {
        Evidence evidence = evidence_of(ClaimKind::wins, names, noise);
        EXPECT_FALSE(quick_formula(evidence));
        EXPECT_FALSE(thorough_formula(evidence));
    }
}

TEST(Evidence, RejectsAFormulaThatOnlyItsFirstLevelAllows) {
    const auto law = [](const Point& point) { return point[0] == 1'000 ? 7 : point[0] % 3; };
    Evidence evidence = evidence_of(ClaimKind::grundy, {"n"}, law);
    EXPECT_FALSE(evidence.survives(Formula::of({var("n") % 3})));
    EXPECT_EQ(evidence.table(30).points()[0], Case{1'000});
}

TEST(ThinEvidence, AFewRowsAllowOnlyAParityOrAConstant) {
    const auto law_of = [](const Column& values) {
        const auto rows_of = [&](Level level) {
            Rows rows;
            for (std::int64_t i = 0; i < std::ssize(values) && level == Level::fit; ++i) {
                rows.add({i + 1}, values[i]);
            }
            return rows;
        };
        const auto formula = plain_formula(evidence_from(ClaimKind::wins, {"n"}, rows_of));
        return formula ? source_of(*formula, ClaimKind::wins, {"n"}) : "";
    };
    EXPECT_EQ(law_of({1, 0, 1, 0}), "def claim_wins(n):\n    return n % 2 != 0\n");
    EXPECT_EQ(law_of({1, 1, 1, 1, 1}), "def claim_wins(n):\n    return True\n");
    EXPECT_EQ(law_of({1, 0, 1}), "");
    EXPECT_EQ(law_of({1, 1, 0, 1, 1}), "");
    EXPECT_EQ(law_of({1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1, 0}), "");
}

TEST(Rivals, ChoosesPointsWhereAComparisonComesOutInANewWay) {
    const NameList names{"a", "b"};
    const FormulaFunction function(Formula::of({var("a") < var("b")}), ClaimKind::wins, names);
    const std::vector<SearchedPoint> searched{{{1, 9}, {}}, {{9, 1}, {}}};
    const std::vector<Point> candidates{{2, 8}, {5, 5}, {6, 6}, {8, 2}, {4, 5}, {1, 50}};
    const std::vector<Point> expected{{5, 5}, {4, 5}, {1, 50}};
    EXPECT_EQ(telling_points(function, names, searched, candidates, 10), expected);
}

TEST(Tidy, WritesFormulasAsAPersonWould) {
    const Term n = var("n");
    const Term m = var("m");
    const auto text = [](Block body) {
        return as_claim({std::move(body)}, ClaimKind::grundy, {"n", "m"}, {"m"}).source();
    };
    EXPECT_EQ(text({return_(eq(n % 9 / (m + 1), 0))}),
              "def claim_grundy(n):\n    return n % 9 <= m\n");
    EXPECT_EQ(text({return_(n % (m + 1 + 1) - 1 + 1)}),
              "def claim_grundy(n):\n    return n % (m + 2)\n");
    EXPECT_EQ(text({if_then(eq(n % (m + 1), m), {return_(3)}), return_(n % (m + 1) % 3)}),
              "def claim_grundy(n):\n    rest = n % (m + 1)\n    if rest == m:\n        return 3\n"
              "    return rest % 3\n");
    EXPECT_EQ(
        text({if_then(eq(n % 2, 0), {return_(n / 2)}), return_(recursive_call({n / 2, m}))}),
        "def claim_grundy(n):\n    while n % 2 != 0:\n        n = n // 2\n    return n // 2\n");
}

}  // namespace
}  // namespace grundy::app::guess
