// Automata against the integer arithmetic that they stand for.
#include <gtest/gtest.h>

#include "domain/random.hpp"
#include "law/automata/formulas.hpp"
#include "law/automata/learn.hpp"
#include "law/automata/ostrowski.hpp"
#include "term/printing.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::array numerations{binary, Numeration::base(3), zeckendorf, Numeration::ostrowski(2)};

Term random_condition(Random& random, int depth, bool bits);

Term random_term(Random& random, int depth, bool bits) {
    if (depth == 0) {
        return random.chance(0.2) ? Term(random.between(-5, 40)) : var(random.choice({"a", "b"}));
    }
    const Term left = random_term(random, static_cast<int>(random.below(depth)), bits);
    const Term right = random_term(random, static_cast<int>(random.below(depth)), bits);
    std::vector<Op> ops{Op::add, Op::subtract, Op::multiply, Op::divide, Op::modulo,
                        Op::min, Op::max,      Op::abs,      Op::if_};
    if (bits) ops.insert(ops.end(), {Op::bit_xor, Op::bit_and, Op::bit_or});
    const Op op = random.choice(ops);
    if (op == Op::multiply || op == Op::divide || op == Op::modulo) {
        return make_term(op, {left, random.choice({-3, -2, 2, 3})});
    }
    if (op == Op::if_) return if_(random_condition(random, depth - 1, bits), left, right);
    return op == Op::abs ? abs(left) : make_term(op, {left, right});
}

Term random_condition(Random& random, int depth, bool bits) {
    const Op op = random.choice(
        {Op::equal, Op::not_equal, Op::less, Op::less_equal, Op::greater, Op::greater_equal});
    Term compared = make_term(op, {random_term(random, depth, bits), random_term(random, 0, bits)});
    if (depth == 0 || !random.chance(0.3)) return compared;
    const Term other = random_condition(random, depth - 1, bits);
    return not_(random.chance(0.5) ? and_(compared, other) : or_(compared, other));
}

void expect_means(const Relation& relation, const Term& condition, Random& random) {
    std::vector<Bindings> points;
    for_each_point({{0, 11}, {0, 11}}, [&](const Point& point) {
        points.push_back(named_point({"a", "b"}, point));
    });
    for (int i = 0; i < 3; ++i) {
        const Integer large = random.uniform(0, Integer(1) << 70);
        points.push_back({{"a", large}, {"b", random.uniform(0, Integer(1) << 70)}});
        points.push_back({{"a", large}, {"b", large + 1}});
    }
    for (const Bindings& point : points) {
        ASSERT_EQ(relation.holds(point), holds(condition, point))
            << to_python(condition) << " in " << relation.numeration().name() << " at "
            << point.at("a").text() << ", " << point.at("b").text();
    }
}

Term bit_length_of(const Term& term) { return make_term(Op::bit_length, {term}); }
Term bit_count_of(const Term& term) { return make_term(Op::bit_count, {term}); }
Term isqrt_of(const Term& term) { return make_term(Op::isqrt, {term}); }

/// Those below 200, and twenty of 200 bits.
std::vector<Integer> small_and_huge_numbers() {
    Random random(3);
    std::vector<Integer> numbers;
    numbers.reserve(220);
    for (int i = 0; i < 220; ++i)
        numbers.push_back(i < 200 ? i : random.uniform(0, Integer(1) << 200));
    return numbers;
}

class Relations : public testing::Test {
protected:
    const Term a = var("a");
    const Term b = var("b");
};

TEST_F(Relations, RandomConditionsMeanWhatTheyMeanInPython) {
    for (const Numeration numeration : numerations) {
        Random random(1);
        Translator translator(numeration);
        for (int i = 0; i < (numeration == binary ? 200 : 25); ++i) {
            const Term condition = random_condition(random, 2, numeration == binary);
            expect_means(translator.condition(condition), condition, random);
        }
    }
}

TEST_F(Relations, CountsOfDigitsAndShifts) {
    Random random(2);
    for (const Term& condition : {
             bit_length_of(a) > bit_length_of(b),
             eq(bit_length_of(a - 3) + 2, bit_length_of(b)),
             2 * bit_length_of(a - b) <= 5,
             eq((bit_length_of(a & -a) - 1) % 3, 1),
             eq(bit_count_of(a - b) & 1, 1),
             bit_count_of(a ^ b) >= 2,
             eq(maximum(bit_length_of(a), 2), bit_length_of(b)),
             eq(b, power(2, bit_length_of(a))),
             eq(b, Term(1) << (a % 3)),
             eq(a >> 2, b << 1),
             eq(a * if_(b > 2, 3, -1), b),
             a + 1'000'000'000'000'000'000 < 3 * b,
             2 * power(a - b, 2) <= 18,
             (a - 5) * 3 * (a - 5) > 12,
         }) {
        expect_means(Translator(binary).condition(condition), condition, random);
    }
}

TEST_F(Relations, WhatIsNotAutomaticIsRefused) {
    for (const Term& term : {a * b, a % b, a / 0, bit_length_of(a) + b, power(2, a), isqrt_of(a),
                             isqrt_of(5 * a * a)}) {
        EXPECT_THROW(Translator(binary).condition(term > 3), Unsupported) << to_python(term);
    }
    for (const Term& term : {isqrt_of(2 * a * a), isqrt_of(5 * a * b), a ^ b}) {
        EXPECT_THROW(Translator(zeckendorf).condition(term > 3), Unsupported) << to_python(term);
    }
}

TEST_F(Relations, OstrowskiAddersAreAdditionByInduction) {
    for (Digit quotient = 1; quotient <= max_partial_quotient; ++quotient) {
        const Numeration numeration = Numeration::ostrowski(quotient);
        const Relation sum = arithmetic::equal(numeration, {{"x", 1}, {"y", 1}, {"z", -1}}, 0);
        EXPECT_TRUE(is_addition(sum)) << quotient;
        EXPECT_FALSE(is_addition(sum - arithmetic::exactly(numeration, "y", 1000))) << quotient;
        EXPECT_FALSE(is_addition(sum.rename({{"x", "z"}, {"z", "x"}}))) << quotient;
    }
}

TEST_F(Relations, MultiplesOfSquareRoots) {
    for (const int under : {5, 20, 2, 8, 13, 29}) {
        const Term root = isqrt_of(under * (a - 4) * (a - 4));
        const Relation graph = Translator(numeration_of_roots({root}).value()).equals("b", root);
        for (const Integer& number : small_and_huge_numbers()) {
            const Bindings point{{"a", number}};
            const Integer wanted = evaluate(root, point);
            ASSERT_TRUE(graph.complete(point).value().at("b") == wanted)
                << under << " at " << number.text();
            ASSERT_FALSE(graph.holds({{"a", number}, {"b", wanted + 1}}));
        }
    }
}

TEST_F(Relations, RootsOfTermsInSeveralVariables) {
    Random random(5);
    for (const Term& condition : {
             isqrt_of(2 * power(a - b, 2)) + (a - b) < b,
             eq(minimum(a, b), isqrt_of(2 * power(abs(a - b) / 2, 2))),
             isqrt_of(5 * (a - b) * (a - b)) <= isqrt_of(5 * power(maximum(a, b) - 3, 2)),
         }) {
        Translator translator(numeration_of_roots({condition}).value());
        expect_means(translator.condition(condition), condition, random);
    }
}

TEST_F(Relations, LeastFibonacciParts) {
    const Relation least = Translator(zeckendorf).equals("b", least_fibonacci_part(a));
    for (const Integer& number : small_and_huge_numbers()) {
        Integer part;
        for (Integer rest = number; rest > 0; rest -= part) {
            Integer above = 2;
            for (part = 1; above <= rest;) above += std::exchange(part, above);
        }
        ASSERT_TRUE(least.complete({{"a", number}}).value().at("b") == part) << number.text();
    }
    for (const auto& [number, part] : {std::pair(0, 0), {4, 1}, {7, 2}, {8, 8}, {100, 3}}) {
        EXPECT_TRUE(least.holds({{"a", number}, {"b", part}})) << number;
    }
}

TEST_F(Relations, ProjectionFindsWitnessesLongerThanWhatIsKept) {
    for (const Numeration numeration : numerations) {
        const Relation larger = Translator(numeration).condition(eq(b, a + 1000));
        EXPECT_TRUE(larger.exists("b") == everything(numeration, {"a"}));
        EXPECT_EQ(larger.complete({{"a", 0}}).value().at("b").clamped(), 1000);
        EXPECT_EQ(larger.only({"b"}).example().value().at("b").clamped(), 1000);
    }
}

TEST_F(Relations, LargestTellsFiniteSetsFromEndlessOnes) {
    Translator translator(binary);
    const auto largest = [&](const Term& term) {
        return arithmetic::largest(translator.condition(term));
    };
    EXPECT_EQ(largest(and_(a < 1000, eq(a % 7, 3))).value().clamped(), 997);
    EXPECT_FALSE(largest(eq(a % 7, 3)).has_value());
    EXPECT_EQ(largest(a < 0).value().clamped(), -1);
}

TEST_F(Relations, ATableTeachesTheRelationBehindIt) {
    for (const Numeration numeration : numerations) {
        const std::size_t digits = numeration.length(2000);
        const std::int64_t count = numeration.count(digits).clamped();
        Table table{{"a"}, true};
        for (std::int64_t n = 0; n < count; ++n) table.add({n}, 2 * n + 1);
        const Relation wanted = Translator(numeration).equals(grade_track, 2 * a + 1);
        EXPECT_TRUE(learn(table, numeration, Coding::number, digits) == wanted)
            << numeration.name();
    }
}

TEST_F(Relations, StatesAreCapped) {
    EXPECT_THROW(Translator(binary).condition(eq(a % 1'000'000'007, 0)), TooLarge);
}

}  // namespace
}  // namespace grundy::app::automata
