// The Oracle on the rules' own moves, against retrograde analysis and mex done naively.
#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "base/errors.hpp"
#include "base/marshal.hpp"
#include "fixture.hpp"

namespace grundy::app {
namespace {

using MoveLists = std::vector<std::vector<std::size_t>>;

MoveLists random_move_lists(std::mt19937& random, bool cyclic) {
    MoveLists graph(1 + random() % 14);
    for (std::size_t node = 0; node < graph.size(); ++node) {
        const std::size_t top = cyclic && random() % 3 == 0 ? graph.size() : node;
        graph[node].resize(top == 0 ? 0 : random() % 4);
        for (std::size_t& to : graph[node]) to = random() % top;
    }
    return graph;
}

Value as_parameter(const MoveLists& graph) {
    Value lists = Value::list();
    for (const auto& moves : graph) lists.push_back(Value::list({moves.begin(), moves.end()}));
    return lists;
}

std::vector<Outcome> naive_outcomes(const MoveLists& graph) {
    std::vector<Outcome> outcomes(graph.size(), Outcome::draw);
    for (std::size_t round = 0; round < graph.size(); ++round) {
        for (std::size_t node = 0; node < graph.size(); ++node) {
            std::set<Outcome> after;
            for (const std::size_t to : graph[node]) after.insert(outcomes[to]);
            outcomes[node] = after.contains(Outcome::loss)   ? Outcome::win
                             : after.contains(Outcome::draw) ? Outcome::draw
                                                             : Outcome::loss;
        }
    }
    return outcomes;
}

/// Requires that each move leads to a smaller node.
std::vector<Nimber> naive_nimbers(const MoveLists& graph) {
    std::vector<Nimber> nimbers(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
        std::set<Nimber> after;
        for (const std::size_t to : graph[node]) after.insert(nimbers[to]);
        while (after.contains(nimbers[node])) ++nimbers[node];
    }
    return nimbers;
}

TEST_F(OracleTest, SolvesRandomGraphsInAnyOrder) {
    const std::string head = "graph = []\ndef moves(n";
    const std::string loop = "):\n    for to in graph[n]: yield ";
    const std::vector<std::string> spellings{
        head + loop + "to\n", head + ", z=0" + loop + "to, z\n",
        head + ", z=0" + loop + "[to, z] if to % 5 == 4 else (to, z)\n"};
    for (const std::string& source : spellings) {
        const RulesFile file = rules_of(source);
        for (unsigned seed = 0; seed < 200; ++seed) {
            std::mt19937 random(seed);
            const bool cyclic = seed % 2 == 1;
            const MoveLists graph = random_move_lists(random, cyclic);
            const std::vector<Outcome> outcomes = naive_outcomes(graph);
            std::vector<std::size_t> order(graph.size());
            std::iota(order.begin(), order.end(), 0);
            std::shuffle(order.begin(), order.end(), random);
            Oracle early = oracle_of(file, Oracle::Source::own_moves);
            Oracle whole = oracle_of(file, Oracle::Source::own_moves);
            for (const std::size_t node : order) {
                const Value values = named({{"graph", as_parameter(graph)}, {"n", node}});
                SCOPED_TRACE(to_python(values));
                ASSERT_EQ(early.evaluate(values, {.outcome_only = true}).value().outcome,
                          outcomes[node]);
                const Evaluation found = whole.evaluate(values, {}).value();
                ASSERT_EQ(found.outcome, outcomes[node]);
                ASSERT_TRUE(cyclic || found.grundy == naive_nimbers(graph)[node]);
            }
        }
    }
}

TEST_F(OracleTest, GivesTheKnownAnswersOfEveryGame) {
    const std::string path = folder.path() + "/cases";
    Child child({{find_python(), GRUNDY_TESTS_DIR "/oracle/known_cases.py", path}, {{2, 2}}});
    child.wait_for(std::chrono::minutes(2));
    const Value cases = unmarshal(read_file(path));
    int compared = 0;
    for (const Value& each : cases.items()) {
        SCOPED_TRACE(to_python(each));
        const RulesFile file(worker, each.at("game").text());
        const std::string& flags = each.at("flags").text();
        settings.misere = flags.find("--misere") != std::string::npos;
        const Player first =
            flags.find("right") == std::string::npos ? Player::left : Player::right;
        const Value values = file.parse_values(worker, each.at("words").texts());
        const Oracle::Row row =
            oracle_of(file).evaluate_all({&values, 1}, {.first = first, .max_work = 15'000}, 1)[0];
        if (row.status == Oracle::Row::Status::too_large) continue;
        ASSERT_EQ(row.status, Oracle::Row::Status::solved);
        const Evaluation& found = row.evaluation;
        const Value got = named({{"outcome", to_string(found.outcome)},
                                 {"grundy", found.grundy ? Value(*found.grundy) : Value()},
                                 {"score", found.score}});
        for (const auto& [key, value] : got.entries()) {
            if (const Value* const wanted = each.at("expect").find(key)) {
                EXPECT_EQ(to_python(value), to_python(*wanted)) << key;
            }
        }
        ++compared;
    }
    EXPECT_GT(compared, 250);
}

TEST_F(OracleTest, GoesOnAfterItsLimit) {
    const RulesFile file = rules_of("def moves(n):\n    yield from range(max(n - 2, 0), n)\n");
    for (const auto source : {Oracle::Source::own_moves, Oracle::Source::fastest}) {
        Oracle oracle = oracle_of(file, source);
        EXPECT_THROW(oracle.evaluate(named({{"n", 30'000}}), {.max_work = 1000}), TooLarge);
        EXPECT_EQ(oracle.evaluate(named({{"n", 30'000}}), {}).value().outcome, Outcome::loss);
        EXPECT_EQ(oracle.evaluate(named({{"n", 30'001}}), {}).value().outcome, Outcome::win);
    }
}

TEST_F(OracleTest, TakesAMoveToNoPositionForBadInput) {
    const RulesFile file = rules_of("def moves(n):\n    if n > 1: yield n / 2\n");
    for (const bool outcome_only : {false, true}) {
        try {
            oracle_of(file).evaluate(named({{"n", 5}}), {.outcome_only = outcome_only});
            ADD_FAILURE() << "it has a value";
        } catch (const BadInput& error) {
            const std::string message = error.what();
            EXPECT_NE(message.find("not the float 2.5"), std::string::npos) << message;
            EXPECT_NE(message.find("moves(n=5)"), std::string::npos) << message;
        }
    }
}

TEST_F(OracleTest, LetsAPlayerChooseBetweenEndlessPlayAndADeclaredDraw) {
    const std::string rules =
        "def result(n):\n    return 'draw' if n == 0 else None\n"
        "def moves(n):\n    return [1, 0] if n == 2 else [1]\n";
    for (const std::string endless : {"draw", "left", "right"}) {
        const std::string setting = "endless = '" + endless + "'\n";
        Oracle oracle = oracle_of(rules_of(setting + rules));
        for (const Player first : {Player::left, Player::right}) {
            EXPECT_EQ(oracle.evaluate(named({{"n", 2}}), {.first = first}).value().outcome,
                      endless == to_string(first) ? Outcome::win : Outcome::draw);
        }
    }
}

TEST_F(OracleTest, FindsAnEndlessSupplyOfPositionsOrMovesTooLarge) {
    for (const char* body : {"yield n + 1", "while True: yield n", "yield from range(10**15)"}) {
        Oracle oracle = oracle_of(rules_of(std::string("def moves(n):\n    ") + body + "\n"));
        EXPECT_THROW(oracle.evaluate(named({{"n", 0}}), {.max_work = 100'000}), TooLarge) << body;
    }
}

TEST_F(OracleTest, OutlivesAStartWhoseMovesCannotBeListed) {
    Oracle oracle = oracle_of(rules_of("def moves(n):\n    return sorted(range(n))\n"));
    const Value huge = named({{"n", std::int64_t{1} << 50}});
    EXPECT_THROW(oracle.evaluate(huge, {.may_not_end = true}), TooLarge);
    EXPECT_EQ(oracle.evaluate(named({{"n", 7}}), {}).value().grundy, Nimber{7});
}

TEST_F(OracleTest, StopsRulesThatRunAwayBeforeTheirFirstMove) {
    const std::string rules = R"(
def moves(n):
    kept = []
    try:
        while n == 5: kept.append(bytes(1000))
    except WHAT:
        return []
    return range(n)
)";
    for (const char* caught : {"ValueError", "BaseException"}) {
        std::string source = rules;
        source.replace(source.find("WHAT"), 4, caught);
        Oracle oracle = oracle_of(rules_of(source), Oracle::Source::own_moves);
        EXPECT_THROW(oracle.evaluate(named({{"n", 5}}), {.max_work = 10'000}), TooLarge);
        EXPECT_EQ(oracle.evaluate(named({{"n", 4}}), {}).value().grundy, Nimber{4});
    }
}

TEST_F(OracleTest, OutlivesAStartWhoseScoreCannotBeFound) {
    Oracle oracle = oracle_of(
        rules_of("def moves(n): return []\ndef score(n): return sum(i % 2 for i in range(n))\n"));
    const Value huge = named({{"n", std::int64_t{1} << 50}});
    EXPECT_THROW(oracle.evaluate(huge, {.may_not_end = true}), TooLarge);
    EXPECT_EQ(oracle.evaluate(named({{"n", 7}}), {}).value().score, Value(3));
}

TEST_F(OracleTest, EndsABatchAtItsLimits) {
    Oracle oracle =
        oracle_of(rules_of("def valid(n): return n != 2\ndef moves(n): return range(n)"),
                  Oracle::Source::own_moves);
    Value::Items values;
    for (const int n : {1, 2, 5000, 3, 6000, 4}) values.push_back(named({{"n", n}}));
    using enum Oracle::Row::Status;
    const auto statuses = [&](Work total_work, std::size_t max_too_large) {
        std::vector<Oracle::Row::Status> found;
        for (const Oracle::Row& row :
             oracle.evaluate_all(values, {.max_work = 2000}, total_work, max_too_large)) {
            found.push_back(row.status);
        }
        return found;
    };
    EXPECT_EQ(statuses(1, 9), std::vector{solved});
    EXPECT_EQ(statuses(1'000'000, 1), (std::vector{solved, invalid, too_large}));
    EXPECT_EQ(statuses(1'000'000, 9),
              (std::vector{solved, invalid, too_large, solved, too_large, solved}));
}

}  // namespace
}  // namespace grundy::app
