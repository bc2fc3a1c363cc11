// Laws that must be found, proved and printed well, with moves at any size.
#include "asking.hpp"
#include "base/marshal.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t quintillion = 1'000'000'000'000'000'000;

/// Pairs of values and what is expected there, from the game's file of cases.
Value far_cases(const std::string& game) {
    const std::string script =
        "import json, marshal, sys\n"
        "far = json.load(open(sys.argv[1]))['law']['far']\n"
        "marshal.dump([(case['args'], case['expect']) for case in far], open(sys.argv[2], 'wb'), "
        "2)";
    const TemporaryFolder folder;
    const std::string path = folder.path() + "/cases";
    Child child({{find_python(), "-c", script, GRUNDY_TESTS_DIR "/games/" + game + ".json", path}});
    child.wait_for(std::chrono::minutes(2));
    return unmarshal(read_file(path));
}

void expect_far_cases(const LawQuestion& question, const Law& law, const std::string& game) {
    const Value cases = far_cases(game);
    ASSERT_FALSE(cases.items().empty());
    for (const Value& each : cases.items()) {
        const Integer said = said_at(question, law, {each.at(0)}).at(0).value();
        EXPECT_EQ(said != 0, each.at(1).at("outcome").text() == "win") << to_python(each);
        const Value* const nimber = each.at(1).find("grundy");
        if (law.claim.kind == ClaimKind::grundy && nimber != nullptr) {
            EXPECT_EQ(said.text(), to_python(*nimber)) << to_python(each);
        }
    }
}

struct LawExample {
    std::string game, words;
    std::int64_t bound;
    std::string printed;
};

class Laws : public Asking {};

TEST_F(Laws, RealGamesAreProvedAndAgreeWithTheirFarCases) {
    for (const LawExample& each : std::vector<LawExample>{
             {"wythoff", "a=0.. b=0..", 25, "min(a, b) != (gap + isqrt(5 * gap * gap)) // 2"},
             {"take_at_most_half", "n=1..", 140, "((n + 1) & n) != 0"},
             {"fibonacci_nim", "n=2..", 60, "return part != n"},
             {"stick_game", "n=0..", 99, "(0, 1, 0, 1, 2, 3, 2)[n % 7]"},
             {"kayles", "n=0..", 200, "(4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7)[n % 12]"},
             {"circle_of_coins", "n=1..", 200, "    return 0"},
         }) {
        SCOPED_TRACE(each.game);
        const LawQuestion question = ask(each.game, each.words);
        expect_far_cases(question, expect_law(question, each.bound, each.printed), each.game);
    }
}

TEST_F(Laws, OfOnePart) {
    for (const LawExample& each : std::vector<LawExample>{
             {"discard_and_divide", "a=1.. b=1..", 20, "bits = (a - 1) | (b - 1)"},
             {"cf_halve_into_k_piles", "k=3 n=1..", 300, "claim_grundy(n // 2) == 1"},
             {"cf_halve_into_k_piles", "k=1.. n=0..", 20, "An automaton reads"},
             {"lasker_nim", "n=0..", 70, "n + (-1, 0, 0, 1)[n % 4]"},
             {"cf_one_two_k", "k=999 n=0..", 50, "rest = n % 1000"},
             {"bash_plus", "m=4 k=7 n=1..", 99, "[n % 16]"},
             {"cf_three_kinds_of_attack", "last=None soldiers=0..", 99, "soldiers %"},
             {"cf_fixed_bites", "a=2 b=5 v=0..", 50, "v % 7 not in (0, 1)"},
         }) {
        SCOPED_TRACE(each.game);
        expect_law(ask(each.game, each.words), each.bound, each.printed);
    }
}

TEST_F(Laws, OfListsOfAGivenLength) {
    const auto expect = [&](const std::string& game, const std::string& name, std::int64_t length,
                            bool misere, const std::string& printed) {
        const LawQuestion question =
            ask(game, name + (misere ? "=[0..] --misere" : "=[0..]"), length);
        const Law law = law_for(question).value();
        EXPECT_TRUE(law.proved);
        EXPECT_NE(law.claim.source().find(printed), std::string::npos) << law.claim.source();
        Value::Items lists;
        for (int n = 0; n < 60; ++n) {
            Value::Items heaps{n % 7, n % 3, n % 5, n % 2};
            heaps.resize(length);
            lists.push_back(Value::dict().set(name, Value::tuple(heaps)));
        }
        expect_agrees_with_search(question, law, lists);
    };
    expect("nim", "heaps", 2, false, "return heaps[0] ^ heaps[1]\n");
    expect("nim", "heaps", 3, false, "return heaps[0] ^ heaps[1] ^ heaps[2]\n");
    expect("nim", "heaps", 3, true, "int(max(heaps[0], heaps[1], heaps[2]) <= 1)");
    expect("staircase_nim", "balls", 4, false, "return balls[1] ^ balls[3]\n");
}

TEST_F(Laws, PeriodPreperiodAndSaltusAreTheLeast) {
    const auto found = [&](const std::string& game, const std::string& words) {
        const Periodicity least = periodic::find(ask(game, words)).value().periodicity.value();
        return least.period.text() + " " + least.preperiod.text() + " " + least.saltus.text();
    };
    EXPECT_EQ(found("stick_game", "n=0.."), "7 0 0");
    EXPECT_EQ(found("stick_game", "allowed=[2,4,7] n=0.."), "3 8 0");
    EXPECT_EQ(found("kayles", "n=0.."), "12 71 0");
    EXPECT_EQ(found("circle_of_coins", "n=1.."), "1 3 0");
    EXPECT_EQ(found("lasker_nim", "n=0.."), "4 1 4");
    EXPECT_EQ(found("cf_halve_into_k_piles", "k=1000000000 n=0.."), "2 3 0");
    EXPECT_EQ(found("def moves(n): return range(n - 2)", "n=0.."), "3 0 1");
    // The limits of a problem do not hide a period.
    EXPECT_EQ(found(source_of("stick_game") + "def valid(n): return 1 <= n <= 10**18", "n=0.."),
              "7 1 0");
}

TEST_F(Laws, SplitsListedSmallerPartFirstStillMeetGuyAndSmith) {
    const char* const dawsons_kayles = R"(
from grundy import split
def moves(n):
    for left in range(n // 2):
        yield split(left, n - 2 - left)
)";
    const Law law = expect_law(ask(dawsons_kayles, "n=0.."), 300);
    EXPECT_TRUE(law.periodicity == (Periodicity{34, 53, 0}));
    EXPECT_NE(law.account.find("Guy and Smith"), std::string::npos);
}

TEST_F(Laws, APeriodInTwoArguments) {
    const char* const king = R"(
def moves(x, y):
    for dx, dy in (1, 0), (0, 1), (1, 1):
        if x >= dx and y >= dy:
            yield x - dx, y - dy
)";
    expect_law(ask(king, "x=0.. y=0.. --outcome-only"), 20, "values[x % 2][y % 2]");
}

TEST_F(Laws, ALongTableOfWinsIsPacked) {
    const LawQuestion question =
        ask("stick_game", "allowed=[5,31,36,197,211] n=0.. --outcome-only");
    expect_law(question, 3000, "Each number holds 60 cells");
}

TEST_F(Laws, OtherBasesAreTriedWhenTheMovesDivideByThem) {
    const Law law = expect_law(ask("def moves(n): return [n // 3] if n else []", "n=0.."), 300);
    EXPECT_NE(law.account.find("base 3"), std::string::npos);
}

TEST_F(Laws, OfMovesByPowersOfTwo) {
    const auto expect = [&](const std::string& body, const std::string& printed) {
        SCOPED_TRACE(body);
        expect_law(ask("def moves(n):\n " + body, "n=0.."), 150, printed);
    };
    expect("p = 1\n while p <= n:\n  yield n - p\n  p *= 2", "return n % 3\n");
    expect("p = 1\n while p < n + 1:\n  yield n - p\n  p <<= 2", "(0, 1, 0, 1, 2)[n % 5]");
    expect("for e in range(n.bit_length()): yield n - 2**e", "return n % 3\n");
    expect("for e in range(n.bit_length()):\n  if n >> e & 1: yield n ^ 1 << e",
           "count(\"1\") % 2");
    expect("if n: yield from (n - 1, n // 2)", "state = table[state][(n >> place) & 1]");
}

TEST_F(Laws, LoopsThatOnlyLookLikeDoublingAreLeftAlone) {
    for (const std::string body : {"yield n - p\n  p *= 2\n if p > 10**9: yield 0",
                                   "yield n - p\n  n -= p // 10**9\n  p *= 2",
                                   "if p > 10**9: continue\n  yield n - p\n  p *= 2"}) {
        EXPECT_FALSE(law_for(ask("def moves(n):\n p = 1\n while p <= n:\n  " + body, "n=0..")))
            << body;
    }
}

TEST_F(Laws, DrawsAndNegativeLoopVariables) {
    const char* const game = R"(
def result(n):
    return "draw" if n == 3 else None
def moves(n):
    for change in range(-(n // 2), 0):
        yield n + change
)";
    EXPECT_EQ(expect_law(ask(game, "n=0.."), 300).claim.kind, ClaimKind::outcome);
}

TEST_F(Laws, WinningMovesAtTenToTheEighteen) {
    const auto move = [](const Law& law, Value::Items position) {
        return law.strategy->move_to(Value::tuple(std::move(position)), Player::left, 0,
                                     Value::dict());
    };
    const LawQuestion wythoff = ask("wythoff", "a=0.. b=0..");
    Law law = law_for(wythoff).value();
    const Value heaps = move(law, {quintillion, quintillion + 12345}).value().at(0);
    std::set<std::int64_t> taken{quintillion - heaps.at(0).integer(),
                                 quintillion + 12345 - heaps.at(1).integer()};
    taken.erase(0);
    EXPECT_TRUE(taken.size() == 1 && *taken.begin() > 0);
    EXPECT_TRUE(says(wythoff, law, {{"a", heaps.at(0).integer()}, {"b", heaps.at(1).integer()}}) ==
                0);

    const LawQuestion kayles = ask("kayles", "n=0..");
    law = law_for(kayles).value();
    const std::vector<Value> rows = move(law, {quintillion}).value();
    const std::int64_t left = rows.at(0).at(0).integer();
    const std::int64_t right = rows.at(1).at(0).integer();
    EXPECT_TRUE(quintillion - left - right == 1 || quintillion - left - right == 2);
    EXPECT_TRUE(says(kayles, law, {{"n", left}}) == says(kayles, law, {{"n", right}}));

    law = law_for(ask("fibonacci_nim", "n=2..")).value();
    const Value after = move(law, {quintillion, Value()}).value().at(0);
    EXPECT_EQ(after.at(0).integer() + after.at(1).integer(), quintillion);
    EXPECT_GT(after.at(0).integer(), 0);
    EXPECT_FALSE(move(law, after.items()));
}

TEST_F(Laws, RulesThatNoProofCanReadGetACheckedLaw) {
    for (const LawExample& each : std::vector<LawExample>{
             {"cutcake", "rows=1.. cols=1..", 9, "cols.bit_length() > rows.bit_length()"},
             {"cf_subtract_proper_divisor", "n=1..", 99, "claim_wins(n // 4)"},
         }) {
        const LawQuestion question = ask(each.game, each.words);
        const Law law = automata::guess(question).value();
        EXPECT_FALSE(law.proved);
        EXPECT_NE(law.claim.source().find(each.printed), std::string::npos) << law.claim.source();
        expect_agrees_with_search(question, law, points_below(question, each.bound));
        expect_far_cases(question, law, each.game);
    }
}

}  // namespace
}  // namespace grundy::app
