// Terms cross to the cache and from the worker unchanged.
#include "term/encoding.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/files.hpp"
#include "base/marshal.hpp"
#include "random_terms.hpp"
#include "rules/lowering.hpp"

namespace grundy::app {
namespace {

template <class Content>
TermReader sent(const Content& content) {
    TermWriter writer;
    Value written = writer.write(content);
    std::string bytes;
    marshal(writer.with_table(std::move(written)), bytes);
    return TermReader(unmarshal(bytes));
}

TEST(Encoding, ModulesComeBackEqual) {
    for (int seed = 0; seed < 50; ++seed) {
        const Module module = RandomTerms(seed, true).module();
        const TermReader reader = sent(module);
        ASSERT_TRUE(reader.module(reader.content()) == module) << seed;
    }
}

TEST(Encoding, ASharedSubtermIsWrittenOnce) {
    Term term = var("n");
    for (int i = 0; i < 50; ++i) term = term * term;
    const TermReader reader = sent(term);
    EXPECT_EQ(reader.content().integer(), 50);
    EXPECT_EQ(reader.term(reader.content()).hash(), term.hash());
}

constexpr const char* lowered_rules = R"(
from grundy import again, split

k = 3
endless = "right"

def start(n):
    return (n, -2**70), None

def left_moves(pair, last):
    a, b = pair
    for take in range(1, min(a, k) + 1):
        if take != last:
            yield (a - take, b // -3), take

def right_moves(pair, last):
    a, b = pair
    if a % 2 == 1:
        yield again(((a - 1, b), None))

def result(pair, last):
    if pair[0] == 0 and last == 2:
        return "draw"

def valid(n):
    return n % k != 1
)";

class Lowered : public testing::Test {
protected:
    Lowered() {
        replace_file(folder_.path() + "/rules.py", lowered_rules);
        game = Game::open(worker_, RulesFile(worker_, folder_.path() + "/rules.py"), Value::dict(),
                          false);
    }

private:
    TemporaryFolder folder_;
    Budget budget_;
    Worker worker_{budget_};

protected:
    std::unique_ptr<Game> game;
};

TEST_F(Lowered, GuardedMovesAreThoseOfTheRules) {
    const Lowering lowering(*game, {"k"});
    const GuardedStart start = lowering.start({{"n", var("n")}});
    ASSERT_EQ(start.cases.size(), 1U);
    const GuardedGame guarded = lowering.states(start.cases[0].parts, false);
    EXPECT_EQ(guarded.parameters, std::vector<std::string>{"k"});
    EXPECT_TRUE(guarded.partizan);
    EXPECT_EQ(guarded.convention.endless, Player::right);

    std::vector<Value> found{start.cases[0].parts.at(0).at({{"n", 9}})};
    ASSERT_EQ(found, game->start(Value::dict().set("n", 9)));
    for (std::size_t i = 0; i < found.size(); ++i) {
        const Value position = found[i];
        const GuardedState& state = guarded.state_of(Symbolic::of(position));
        Bindings values = values_of(position, guarded.names);
        values["k"] = 3;
        Result result = Result::none;
        for (const auto& [given, when] : state.results) {
            if (holds(when, values)) result = given;
        }
        ASSERT_EQ(result, game->result(position)) << to_python(position);
        for (const Player player : {Player::left, Player::right}) {
            std::set<std::pair<std::vector<Value>, bool>> ours, theirs;
            for (const GuardedMove& move : state.moves(player)) {
                move.scope.for_each_point(values, [&](const Bindings& point) {
                    ours.emplace(move.parts_at(point, 1).value(), move.again);
                    return true;
                });
            }
            game->for_each_move(position, player, [&](Move&& move) {
                theirs.emplace(move.parts, move.again);
                if (std::ranges::count(found, move.parts[0]) == 0) found.push_back(move.parts[0]);
                return true;
            });
            ASSERT_EQ(ours, theirs) << to_python(position);
        }
    }
    EXPECT_GT(found.size(), 30U);

    const TermReader reader = sent(guarded);
    const GuardedGame again = reader.game(reader.content());
    ASSERT_EQ(again.states.size(), 2U);
    EXPECT_EQ(again.convention.endless, Player::right);
    for (const auto& [form, state] : guarded.states) {
        const GuardedState& other = again.states.at(form);
        EXPECT_TRUE(state.left == other.left && state.right == other.right &&
                    state.results == other.results && state.obligations == other.obligations);
    }
}

TEST_F(Lowered, ValidAndClaimsBecomeTermsAndTheRestIsRefused) {
    const Lowering lowering(*game, {"k"});
    const SymbolicValues values{{"n", var("n")}};
    const Term valid = lowering.valid(values).term;
    const Term claim =
        lowering.claim("wins", "def claim_wins(n):\n    return n % (k + 1) != 0\n", values).term;
    for (int n = 0; n < 12; ++n) {
        EXPECT_EQ(holds(valid, {{"n", n}, {"k", 4}}), n % 4 != 1);
        EXPECT_EQ(holds(claim, {{"n", n}, {"k", 4}}), n % 5 != 0);
    }
    EXPECT_THROW((void)lowering.claim("wins", "def claim_wins(n):\n    return hash(n)\n", values),
                 Unsupported);
}

}  // namespace
}  // namespace grundy::app
