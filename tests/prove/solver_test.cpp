// What is sent to Z3 is true of Python's arithmetic, which tests/term compares with `evaluate`.
#include "law/smt/solver.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "domain/random.hpp"
#include "term/printing.hpp"

namespace grundy::app {
namespace {

Term random_arithmetic(Random& random, std::int64_t depth) {
    if (depth == 0) {
        return random.choice<Term>({var("x"), var("y"), var("x"), random.between(-3, 7)});
    }
    const Term a = random_arithmetic(random, depth - 1);
    const Term b = random_arithmetic(random, random.below(depth));
    if (depth == 1 && random.chance(0.3)) {
        return random.choice<Term>(
            {power(a, b % 9), a << b % 9, a >> b % 9, make_term(Op::bit_length, {a})});
    }
    return random.choice<Term>({a + b, a - b, a * b, a / b, a % b, a % b, a / b, minimum(a, b),
                                maximum(a, b), a ^ b, a & b, a | b, if_(a < b, a, -b),
                                make_term(Op::isqrt, {abs(a)})});
}

TEST(SmtSolver, NeverRulesOutWhatPythonComputes) {
    Random random(5);
    smt::Z3 z3;
    int tried = 0;
    for (int i = 0; i < 150; ++i) {
        Terms terms{random_arithmetic(random, 3), random_arithmetic(random, 2)};
        terms.push_back(terms[0] % 5 - (terms[0] + terms[1]) / 5);
        const Bindings point{{"x", random.between(-40, 40)}, {"y", random.between(-9, 9)}};
        Terms real;
        smt::Sample values;
        try {
            for (const Term& term : terms) {
                values.push_back(evaluate(term, point));
                real.push_back(eq(term, values.back()));
            }
        } catch (const Undefined&) {
            continue;
        }
        const smt::Variables names{"x", "y"};
        EXPECT_TRUE(smt::TotalFunction(terms, names)(smt::sample_at(point, names)) == values);
        const Term here = and_(eq(var("x"), point.at("x")), eq(var("y"), point.at("y")));
        EXPECT_FALSE(smt::Solver(z3, {}).decide(here, not_(and_(real))).proved)
            << to_python(and_(here, and_(real)));
        ++tried;
    }
    EXPECT_GT(tried, 80);
}

TEST(SmtSolver, RoundsAsPythonDoes) {
    smt::Z3 z3;
    smt::Solver solver(z3, {});
    const Term x = var("x");
    const Term y = var("y");
    EXPECT_TRUE(solver.decide(eq(x, 7), and_(eq(x / -2, -4), eq(x % -2, -1))).proved);
    EXPECT_TRUE(solver.decide(y < 0, x % y <= 0).proved);
    const smt::Answer answer = solver.decide(ne(y, 0), x % y >= 0);
    ASSERT_TRUE(answer.point.has_value());
    EXPECT_TRUE(evaluate(x % y, *answer.point) < 0);
}

TEST(SmtSolver, ExactProductsDeclareFactorsThatOccurInProductsOnly) {
    const Term x = var("x");
    const Term y = var("y");
    smt::Encoding encoding(ne(minimum(x, y) * maximum(x, y) * abs(x), x * y * abs(x)));
    encoding.make_products_exact();
    EXPECT_EQ(smt::Z3().ask(fmt::format("{}\n(assert (= v.x (- 3))) (assert (= v.y 5)) (check-sat)",
                                        fmt::join(encoding.lines(), "\n"))),
              "unsat");
}

}  // namespace
}  // namespace grundy::app
