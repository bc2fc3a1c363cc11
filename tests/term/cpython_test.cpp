// CPython, running the printed text, is the twin of every way to evaluate a term.
#include <gtest/gtest.h>

#include <sstream>

#include "base/files.hpp"
#include "base/marshal.hpp"
#include "random_terms.hpp"
#include "rules/worker.hpp"
#include "term/evaluation.hpp"
#include "term/interpreter.hpp"
#include "term/printing.hpp"

namespace grundy::app {
namespace {

constexpr const char* no_value = "undefined";

Value result_of(const std::function<Datum()>& compute) {
    try {
        return compute().value();
    } catch (const Undefined&) {
        return no_value;
    }
}

Module module_of(const Term& term, bool sequences) {
    Function function{"f", {"n", "m", "a", "w"}, {return_(term)}};
    if (!sequences) function.arguments.resize(2);
    return {function};
}

Term refolded(const Term& term) {
    Terms args = term.args();
    for (Term& each : args) each = refolded(each);
    return is_leaf(term.op()) ? term : make_term(term.op(), args);
}

/// Gathers programs, so that CPython starts once.
class Twin {
public:
    using Compute = std::function<Datum(const Datum::Items&)>;

    /// A folded term may have a value where the source has none.
    void add(const std::string& source, RandomTerms& random, const Compute& compute,
             bool folded = false) {
        Value calls = Value::list();
        Value::Items ours;
        for (int i = 0; i < 6; ++i) {
            const Datum::Items arguments = random.arguments();
            calls.push_back(Datum::list(arguments).value());
            ours.push_back(result_of([&] { return compute(arguments); }));
        }
        cases_.push_back(Value::tuple({source, calls}));
        ours_.emplace_back(std::move(ours), folded);
    }

    void add(const Module& module, RandomTerms& random) {
        Interpreter interpreter(module);
        add(to_python(module), random,
            [&](const Datum::Items& arguments) { return interpreter.call(arguments); });
    }

    void compare() const {
        const Value theirs = run_cpython();
        std::size_t defined = 0;
        for (std::size_t i = 0; i < ours_.size(); ++i) {
            const auto& [ours, folded] = ours_[i];
            for (std::size_t call = 0; call < ours.size(); ++call) {
                const Value& expected = theirs.at(i).at(call);
                if (expected != no_value) ++defined;
                if (folded && expected == no_value) continue;
                ASSERT_EQ(to_python(ours[call]), to_python(expected))
                    << cases_.at(i).at(0).text() << to_python(cases_.at(i).at(1).at(call));
            }
        }
        EXPECT_GT(defined, 3 * ours_.size()) << "most calls must have a value";
    }

private:
    [[nodiscard]] Value run_cpython() const {
        const TemporaryFolder folder;
        std::string bytes;
        marshal(cases_, bytes);
        replace_file(folder.path() + "/cases", bytes);
        Child child({{find_python(), GRUNDY_TESTS_DIR "/term/run_printed.py",
                      folder.path() + "/cases", folder.path() + "/results"},
                     {{2, 2}}});
        child.wait_for(std::chrono::minutes(2));
        return unmarshal(read_file(folder.path() + "/results"));
    }

    Value cases_ = Value::list();
    std::vector<std::pair<Value::Items, bool>> ours_;
};

Twin::Compute evaluating(const Term& term) {
    return [term](const Datum::Items& values) {
        return evaluate(term, {{"n", values[0].integer()}, {"m", values[1].integer()}});
    };
}

TEST(Terms, IntegersOfAnySizeAgreeWithCPython) {
    Twin twin;
    for (int seed = 0; seed < 700; ++seed) {
        RandomTerms random(seed, false);
        const Term term = seed % 3 == 0 ? random.condition(3) : random.integer(1 + seed % 4);
        const std::string source =
            "from math import gcd, isqrt\nf = lambda n, m: " + to_python(term) + "\n";
        const IntegerFunction function(term, {"n", "m"});
        twin.add(source, random, evaluating(term));
        twin.add(source, random, [&](const Datum::Items& values) {
            return function(std::array{values[0].integer(), values[1].integer()});
        });
        twin.add(module_of(term, false), random);
    }
    twin.compare();
}

TEST(IntegerFunction, StaysWithinAWordWhereverTheValuesDo) {
    const Term n = var("n");
    const std::int64_t large = (std::int64_t{1} << 60) + 1;
    const std::vector<std::pair<Term, std::int64_t>> cases{
        {power(-1, n), -1},
        {Term(0) << n, 0},
        {make_term(Op::isqrt, {n}), 1 << 30},
        {item_at(tuple_term({5, 7, 9}), n % 2), 7}};
    for (const auto& [term, expected] : cases) {
        std::int64_t value = 0;
        ASSERT_TRUE(IntegerFunction(term, {"n"}).small(&large, value)) << to_python(term);
        EXPECT_EQ(value, expected);
        EXPECT_EQ(evaluate(term, {{"n", large}}), expected);
    }
}

TEST(Terms, FoldingKeepsEveryValue) {
    Twin twin;
    for (int seed = 0; seed < 700; ++seed) {
        RandomTerms random(seed, false);
        const Term term = seed % 2 == 0 ? random.condition(3) : random.integer(3);
        twin.add(to_python(module_of(term, false)), random, evaluating(refolded(term)), true);
        twin.add(module_of(refolded(term), false), random);
    }
    for (int seed = 0; seed < 300; ++seed) {
        RandomTerms random(seed, false);
        const std::array given{random.condition(1), random.condition(1), random.condition(1)};
        twin.add(to_python(module_of({Op::if_, {given.begin(), given.end()}}, false)), random,
                 evaluating(if_(given[0], given[1], given[2])), true);
    }
    twin.compare();
}

TEST(Terms, ListsWordsAndDictsAgreeWithCPython) {
    Twin twin;
    for (int seed = 0; seed < 1200; ++seed) {
        RandomTerms random(seed, true);
        const Term term = seed % 4 == 0   ? random.list(3)
                          : seed % 4 == 1 ? random.word(3)
                          : seed % 4 == 2 ? random.condition(3)
                                          : random.integer(2);
        twin.add(module_of(seed % 3 == 0 ? refolded(term) : term, true), random);
    }
    twin.compare();
}

TEST(Terms, ModulesAgreeWithCPython) {
    Twin twin;
    for (int seed = 0; seed < 400; ++seed) {
        RandomTerms random(seed, true);
        twin.add(random.module(), random);
    }
    twin.compare();
}

TEST(Terms, LongTablesAreWrappedAndKeepTheirValues) {
    Twin twin;
    for (int seed = 0; seed < 20; ++seed) {
        RandomTerms random(seed, false);
        const bool nested = seed % 2 == 0;
        const Module module = module_of(random.table(nested ? 1 + seed : 50 * seed, nested), false);
        std::istringstream lines(to_python(module));
        for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
        twin.add(module, random);
    }
    twin.compare();
}

TEST(Interpreter, GivesUpOnEndlessLoopsAndCalls) {
    Interpreter looping(Module{{"f", {}, {while_(true, {continue_()})}}});
    looping.limit_steps(1000);
    EXPECT_THROW(looping.call({}), Undefined);
    EXPECT_THROW(Interpreter(Module{{"f", {}, {return_(call_of("f", {}))}}}).call({}), Undefined);
}

TEST(Interpreter, ReadsGlobalsThatNoFunctionSets) {
    const Term x = var("x");
    const Term multiples = each(x * var("k"), {{x, {Op::range, {var("n")}}}});
    Interpreter interpreter(Module{{"f", {"n"}, {return_(Term(Op::sum, {multiples}))}}});
    ASSERT_EQ(interpreter.globals(), std::vector<std::string>{"k"});
    interpreter.set_global(0, 7);
    EXPECT_EQ(interpreter.call(Datum::Items{4}).text(), "42");
}

}  // namespace
}  // namespace grundy::app
