#include "law/guess/enumerator.hpp"

#include <gtest/gtest.h>

#include <map>

#include "domain/random.hpp"
#include "law/guess/algebra.hpp"
#include "law/guess/operators.hpp"
#include "term/evaluation.hpp"
#include "term/printing.hpp"

namespace grundy::app::guess {
namespace {

using CostOfColumn = std::map<Column, int>;

/// `x` is positive, `y` may be 0, and `z` may be negative.
Table random_table(std::uint64_t seed) {
    Random random(seed);
    Rows rows;
    for (int i = 0; i < 20; ++i) {
        const std::int64_t top = i < 10 ? 9 : 3'000;
        rows.add(
            {random.between(1, top), i == 0 ? 0 : random.below(top), random.between(-top, top)}, 0);
    }
    return {{"x", "y", "z"}, rows};
}

/// Row by row, in exact integers.
Column naive_column(const Term& term, const Table& table) {
    Column column;
    for (const Case& point : table.points()) {
        Bindings values;
        for (std::size_t i = 0; i < point.size(); ++i)
            values[table.names()[i]] = point[i].integer();
        column.push_back(evaluate(term, values).clamped());
    }
    return column;
}

/// Writes out every term of each cost, with nothing left out for being equal to another.
CostOfColumn naive_enumeration(const Table& table, const Grammar& grammar, int max_cost) {
    std::vector<std::vector<std::pair<Term, std::int64_t>>> by_cost(max_cost + 1);
    CostOfColumn cheapest;
    const auto add = [&](const Term& term, int cost) {
        const Column column = naive_column(term, table);
        const auto [least, greatest] = std::ranges::minmax(column);
        if ((least == greatest && cost > 1) || greatest > max_operand || least < -max_operand)
            return;
        by_cost[cost].emplace_back(term, least);
        cheapest.try_emplace(column, cost);
    };
    for (const std::string& name : table.names()) add(var(name), 1);
    for (const std::int64_t constant : grammar.constants) add(constant, 1);
    for (int cost = 2; cost <= max_cost; ++cost) {
        for (const Unary op : grammar.unary) {
            for (const auto& [operand, least] : by_cost[cost - 1]) {
                if (least >= least_operand(op)) add(term_of(op, operand), cost);
            }
        }
        for (const Binary op : grammar.binary) {
            for (int left_cost = 1; left_cost < cost - 1; ++left_cost) {
                for (const auto& left : by_cost[left_cost]) {
                    for (const auto& [right, least] : by_cost[cost - 1 - left_cost]) {
                        if (least >= least_operand(op)) add(term_of(op, left.first, right), cost);
                    }
                }
            }
        }
    }
    return cheapest;
}

std::vector<Grammar> every_grammar() {
    return {Grammar::polynomial(), Grammar::quotients(), Grammar::plain(),   Grammar::arithmetic(),
            Grammar::bits(),       Grammar::roots(),     Grammar::divisors()};
}

TEST(TermEnumerator, FindsEachColumnOnceAndAtItsLeastCost) {
    constexpr int max_cost = 4;
    std::uint64_t seed = 0;
    for (const Grammar& grammar : every_grammar()) {
        const Table table = random_table(++seed);
        TermEnumerator terms(table, features_of(table.names()), grammar, 100'000);
        CostOfColumn found;
        terms.run([&](TermEnumerator::Id id) {
            if (terms.cost(id) > max_cost) return false;
            const Column column(terms.column(id).begin(), terms.column(id).end());
            EXPECT_TRUE(found.emplace(column, terms.cost(id)).second);
            return true;
        });
        EXPECT_GT(found.size(), 50U);
        EXPECT_TRUE(found == naive_enumeration(table, grammar, max_cost)) << "grammar " << seed;
    }
}

TEST(TermEnumerator, ColumnsAreTheValuesOfTheirTermsHoweverTheyAreWritten) {
    for (const Grammar& grammar : every_grammar()) {
        const Table table = random_table(9);
        TermEnumerator terms(table, features_of(table.names()), grammar, 30'000);
        terms.run([](TermEnumerator::Id) { return true; });
        EXPECT_EQ(terms.tried(), 30'000);
        for (TermEnumerator::Id id = 0; id < terms.size(); id += 1 + id / 50) {
            const Term term = terms.feature(id).term;
            const Column column(terms.column(id).begin(), terms.column(id).end());
            ASSERT_EQ(naive_column(term, table), column) << to_python(term);
            ASSERT_EQ(table.partial_column(term), column) << to_python(term);
            ASSERT_EQ(naive_column(simplified(term), table), column) << to_python(term);
            for (const Term& test : {term <= var("y") + 1, var("z") < term, eq(term, 0)}) {
                ASSERT_EQ(naive_column(simplified(test), table), naive_column(test, table))
                    << to_python(test);
            }
        }
    }
}

TEST(TermEnumerator, QuickDivisionIsExactAtTheLargestOperands) {
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const std::int64_t divisor = random.between(1, std::int64_t{1} << random.between(1, 39));
        const std::int64_t times = max_operand / divisor - 1;
        const std::int64_t dividend =
            divisor * random.between(-times, times) + random.between(-1, 1);
        ASSERT_EQ(value_of(Binary::divide, dividend, divisor),
                  (Integer(dividend) / divisor).clamped());
        ASSERT_EQ(value_of(Binary::modulo, dividend, divisor),
                  (Integer(dividend) % divisor).clamped());
    }
}

TEST(Table, AColumnShowsWhereItsTermFails) {
    const Table table = random_table(1);
    EXPECT_EQ(table.column(var("x") / var("y")), nullptr);
    EXPECT_EQ(table.partial_column(var("x") / var("y"))[0], no_value);
    EXPECT_NE(table.column(var("y") / var("x")), nullptr);
}

}  // namespace
}  // namespace grundy::app::guess
