// The Oracle's fast sources, against CPython's moves and against formulas.
#include <set>

#include "base/errors.hpp"
#include "base/integer.hpp"
#include "fixture.hpp"

namespace grundy::app {
namespace {

constexpr Work any_work = 1'000'000'000;
constexpr const char* take_up_to_m =
    "m = 3\ndef moves(n):\n    for take in range(1, min(m, n) + 1): yield n - take\n";

std::string text_of(const Oracle::Row& row) {
    const Evaluation& found = row.evaluation;
    return to_python(Value::tuple({static_cast<int>(row.status), to_string(found.outcome),
                                   found.grundy ? Value(*found.grundy) : Value(), found.score}));
}

class OracleSources : public OracleTest {
protected:
    static Value::Items table(int max_m, int max_n) {
        Value::Items values;
        for (int m = 1; m <= max_m; ++m) {
            for (int n = 0; n <= max_n; ++n) values.push_back(named({{"m", m}, {"n", n}}));
        }
        return values;
    }

    /// Returns how many times less work the fastest source needed for the last half.
    Work compare(const std::string& source, const Value::Items& values, Player first) {
        SCOPED_TRACE(source);
        const RulesFile file = rules_of(source);
        const auto rows = [&](Oracle::Source from) {
            return oracle_of(file, from).evaluate_all(values, {.first = first}, any_work);
        };
        const std::vector<Oracle::Row> fast = rows(Oracle::Source::fastest);
        const std::vector<Oracle::Row> own = rows(Oracle::Source::own_moves);
        Work fast_work = 1;
        Work own_work = 0;
        for (std::size_t i = 0; i < values.size() && !HasFailure(); ++i) {
            EXPECT_EQ(text_of(fast.at(i)), text_of(own.at(i))) << to_python(values[i]);
            if (2 * i < values.size()) continue;
            fast_work += fast[i].work;
            own_work += own[i].work;
        }
        return own_work / fast_work;
    }
};

TEST_F(OracleSources, GuardedMovesAgreeWithCPythonOnEachKindOfGame) {
    const std::vector<std::string> games{
        R"(
def moves(n, wait=0):
    for take in range(1, min(m, n) + 1): yield n - take, max(wait - 1, 0)
    if n > 0 and wait == 0: yield n, m % 3 + 1
)",
        R"(
def start(n): return split(n, n // 2)
def valid(n): return n % 7 != m
def moves(heap):
    for left in range(min(heap - m + 1, 9)): yield split(left, heap - m - left)
)",
        R"(
def moves(n):
    for parts in range(2, m + 3):
        if n >= parts and n % parts == 0: yield split(*[n // parts] * parts)
    if n > 0: yield n - 1
)",
        R"(
def left_moves(n):
    for take in range(1, m + 1):
        if take <= n and take % 3 != 0: yield n - take
def right_moves(n):
    if n >= 2: yield again(n - 2) if n % 5 == 0 else n - 2
def result(n):
    return "draw" if n == m else "left" if n == 1 else None
)",
        R"(
def moves(n):
    for take in range(1, min(m, n) + 1): yield gain((n - 3 * take) // 4 % 5 - 2, n - take)
def score(n): return m - 4
)",
        R"(
def moves(n, last=None):
    for take in range(1, 4):
        if take <= n and take != last: yield n - take, take
    if n % 11 == m: yield n + 1, None
)"};
    for (const std::string& game : games) {
        const std::string source = "from grundy import again, gain, split\nm = 1" + game;
        const bool is_sided = game.find("left_moves") != std::string::npos;
        EXPECT_GE(compare(source, table(16, 400), is_sided ? Player::right : Player::left), 3)
            << game;
    }
    settings.misere = true;
    EXPECT_GE(compare(take_up_to_m, table(16, 400), Player::left), 3);
}

TEST_F(OracleSources, OneLoweringTellsTheStartsOfManySettings) {
    Oracle oracle = oracle_of(rules_of(
        "m = 1\nwide = False\ndef valid(n): return n != m\ndef start(n): return n * m, wide\n"
        "def moves(heap, flag): return []\n"));
    Value::Items values;
    for (int m = 0; m < 3000; ++m) {
        const std::int64_t n = m % 100 == 1 ? std::int64_t{1} << 62 : m % 7;
        values.push_back(named({{"wide", m % 500 > 490}, {"m", m}, {"n", n}}));
    }
    const std::vector<StartParts> found = oracle.starts(values, {});
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Integer m = Integer::of(values[i].at("m"));
        const Integer n = Integer::of(values[i].at("n"));
        ASSERT_EQ(found.at(i).has_value(), n != m);
        if (n == m) continue;
        ASSERT_EQ(to_python(found[i].value().at(0)),
                  to_python(Value::tuple({(n * m).value(), values[i].at("wide")})));
    }
    EXPECT_LT(oracle.work(), 300'000) << "to open each setting takes 3,000,000";
}

TEST_F(OracleSources, CPythonAnswersWhereAnIntegerPasses64Bits) {
    const std::string source = R"(
m = 1
def moves(n):
    for take in range(1, min(m, n) + 1):
        if n < 390 or (n * 10**17 + take) % 7 != 0: yield n - take
)";
    compare(source, table(16, 400), Player::left);
}

TEST_F(OracleSources, AnErrorInTheRulesIsStillTold) {
    Oracle oracle = oracle_of(
        rules_of(std::string(take_up_to_m) + "    if n > 0 and 100 // (m - 20) > 200: yield 0\n"));
    oracle.evaluate_all(table(16, 400), {}, any_work);
    EXPECT_THROW(oracle.evaluate(named({{"m", 20}, {"n", 5}}), {}), BadInput);
}

TEST_F(OracleSources, CompiledRulesGiveNimItsXor) {
    Oracle oracle = oracle_of({worker, "nim"});
    const auto evaluate = [&](int a, int b, int c, int d) {
        const Value values = named({{"heaps", Value::tuple({a, b, c, d})}});
        const Oracle::Row row = oracle.evaluate_all({&values, 1}, {.max_work = any_work}, 1).at(0);
        EXPECT_EQ(row.evaluation.grundy, static_cast<Nimber>(a ^ b ^ c ^ d));
        return row.work;
    };
    evaluate(15, 14, 17, 13);
    // About 30,000 more positions, with 40 moves each.
    EXPECT_LT(evaluate(15, 14, 17, 20), 400'000);
}

TEST_F(OracleSources, TheSameQuestionTakesTheSameWork) {
    const RulesFile file = rules_of(take_up_to_m);
    const auto work = [&] {
        Oracle oracle = oracle_of(file);
        oracle.evaluate_all(table(16, 400), {}, any_work);
        return oracle.work();
    };
    const Work first = work();
    EXPECT_EQ(work(), first);
}

TEST_F(OracleSources, TellWinningOptionsAndAllThatIsSolved) {
    const RulesFile file = rules_of(take_up_to_m);
    for (const int top : {30, 30'002}) {  // the second is begun by CPython, and then lowered
        Oracle oracle = oracle_of(file);
        const Value values = named({{"m", 3}, {"n", top}});
        const std::vector<Value> options =
            oracle.winning_options(values, Value::tuple({top}), {}, 5);
        EXPECT_EQ(to_python(Value::list(options)), "[(" + std::to_string(top - 2) + ",)]");
        std::set<std::int64_t> seen;
        oracle.for_each_solved(values, [&](const Value& position, Player, const Evaluation& found) {
            const std::int64_t n = position.at(0).integer();
            EXPECT_EQ(found.grundy, static_cast<Nimber>(n % 4));
            EXPECT_TRUE(seen.insert(n).second) << n;
            return !HasFailure();
        });
        EXPECT_EQ(std::ssize(seen), top + 1);
    }
}

}  // namespace
}  // namespace grundy::app
