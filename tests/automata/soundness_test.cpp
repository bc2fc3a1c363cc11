// Nothing false may be proved: wrong claims, changed rules and long prefixes.
#include "asking.hpp"
#include "domain/random.hpp"
#include "law/periodic/window.hpp"
#include "term/sequences.hpp"

namespace grundy::app {
namespace {

constexpr const char* golden_wins = "min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2";

/// Fraenkel's game: take from one heap, or from both by amounts that differ by less than `a`.
constexpr const char* a_wythoff = R"(
a = 2
def moves(x, y):
    for k in range(1, x + 1):
        yield x - k, y
    for k in range(1, y + 1):
        yield x, y - k
    for k in range(1, x + 1):
        for l in range(max(1, k - a + 1), min(y, k + a - 1) + 1):
            yield x - k, y - l
)";

/// Of the claim that is in the rules.
Decision decision_on(const LawQuestion& question, ClaimKind kind) {
    const Claim claim{kind, question.names(), {}};
    Decision decision = periodic::decide(question, claim);
    return decision.index() != 0 ? decision : automata::decide(question, claim);
}

/// "proved", "unknown", or the counterexample.
std::string told(const Decision& decision) {
    if (const auto* const wrong = std::get_if<Counterexample>(&decision)) {
        return describe_values(wrong->values);
    }
    const Law* const law = std::get_if<Law>(&decision);
    return law != nullptr && law->proved ? "proved" : "unknown";
}

std::string with_claim(const std::string& game, ClaimKind kind, const std::string& arguments,
                       const std::string& expression) {
    return fmt::format("{}\nfrom math import isqrt\ndef claim_{}({}):\n    return {}\n",
                       source_of(game), to_string(kind), arguments, expression);
}

std::vector<std::int64_t> octal_values(const std::vector<std::int64_t>& digits, std::size_t count) {
    std::vector<std::int64_t> values;
    while (values.size() < count) {
        std::vector<bool> seen(2 * count);
        std::int64_t rest = std::ssize(values);
        for (const std::int64_t digit : digits) {
            --rest;
            if ((digit & 1) != 0 && rest == 0) seen[0] = true;
            if ((digit & 2) != 0 && rest > 0) seen[values[rest]] = true;
            for (std::int64_t left = 1; (digit & 4) != 0 && left < rest; ++left) {
                seen[values[left] ^ values[rest - left]] = true;
            }
        }
        values.push_back(std::find(seen.begin(), seen.end(), false) - seen.begin());
    }
    return values;
}

class Soundness : public Asking {
protected:
    std::string decided(const std::string& game, const std::string& words, ClaimKind kind,
                        const std::string& expression) {
        const std::string arguments = fmt::format("{}", fmt::join(ask(game, words).names(), ", "));
        return told(decision_on(ask(with_claim(game, kind, arguments, expression), words), kind));
    }
};

TEST_F(Soundness, TrueClaimsAreProvedAndAFarMutationIsRefuted) {
    const auto expect = [&](const std::string& game, const std::string& words, ClaimKind kind,
                            const std::string& right, const std::string& subject) {
        SCOPED_TRACE(right);
        EXPECT_EQ(decided(game, words, kind, right), "proved");
        std::string wrong = kind == ClaimKind::grundy ? "0" : "'draw'";
        if (kind == ClaimKind::wins) wrong = "not (" + right + ")";
        const std::string far = "1000000000000001";
        const std::string mutated =
            fmt::format("({}) if {} == {} else ({})", wrong, subject, far, right);
        EXPECT_NE(decided(game, words, kind, mutated).find(far), std::string::npos);
    };
    expect("wythoff", "a=0.. b=0..", ClaimKind::wins, golden_wins, "a");
    expect("nim", "heaps=[0..]", ClaimKind::grundy, "heaps[0] ^ heaps[1]", "heaps[1]");
    expect("nim", "heaps=[0..]", ClaimKind::outcome, "'win' if heaps[0] != heaps[1] else 'loss'",
           "heaps[1]");
    expect("take_at_most_half", "n=1..", ClaimKind::wins, "n + 1 != 1 << n.bit_length()", "n");
    expect("kayles", "n=0..", ClaimKind::wins, "n > 0", "n");
    expect("circle_of_coins", "n=1..", ClaimKind::wins, "n < 3", "n");
    expect("lasker_nim", "n=1..", ClaimKind::grundy, "n + (n % 4 == 3) - (n % 4 == 0)", "n");
}

TEST_F(Soundness, ABeattyLawIsProvedOnlyOfItsOwnRatioAndRules) {
    const auto proof = [&](const std::string& game, int a, const std::string& multiple) {
        const std::string wins = fmt::format("(x - y) % a != 0 or min(x, y) != {}", multiple);
        const std::string text =
            replaced(with_claim(game, ClaimKind::wins, "x, y", wins), "    return (x - y)",
                     "    k = abs(x - y) // a\n    return (x - y)");
        const LawQuestion question = ask(text, fmt::format("a={} x=0.. y=0..", a));
        return automata::prove(question, {{ClaimKind::wins, {"x", "y"}, {}}});
    };
    EXPECT_NE(proof(a_wythoff, 2, "isqrt(2 * k * k)").account.find("Ostrowski"), std::string::npos);
    EXPECT_TRUE(proof(a_wythoff, 3, "(isqrt(13 * k * k) - k) // 2").proved);
    EXPECT_TRUE(proof(a_wythoff, 4, "isqrt(5 * k * k) - k").proved);

    EXPECT_FALSE(proof(a_wythoff, 3, "isqrt(2 * k * k)").proved);
    EXPECT_FALSE(proof(a_wythoff, 2, "isqrt(8 * k * k) - k - k // 2").proved);
    EXPECT_FALSE(proof(a_wythoff, 2, "isqrt(2 * k * k) + (k == 10**6)").proved);
    const std::string stuck =
        replaced(a_wythoff, "(x, y):", "(x, y):\n    if x == 10**6 and y == 0: return");
    EXPECT_FALSE(proof(stuck, 2, "isqrt(2 * k * k)").proved);
}

TEST_F(Soundness, TheLeastCounterexampleIsGiven) {
    EXPECT_EQ(decided("cf_one_two_k", "k=999 n=1..", ClaimKind::wins, "n % 3 != 0"), "n=999");
    EXPECT_EQ(decided("stick_game", "n=1..", ClaimKind::wins, "n % 7 != 0"), "n=2");
    EXPECT_EQ(decided("kayles", "n=1..", ClaimKind::grundy, "n if n < 4 else 1"), "n=5");
    EXPECT_EQ(decided("take_at_most_half", "n=1..", ClaimKind::wins, "n % 2 == 0"), "n=5");
}

TEST_F(Soundness, AClaimThatRaisesSomewhereIsNotProved) {
    const auto status = [&](const std::string& more) {
        return decided("stick_game", "n=0..", ClaimKind::wins, "n % 7 not in (0, 2)" + more);
    };
    EXPECT_EQ(status(""), "proved");
    EXPECT_NE(status(" or 1 // (n - 700) == 5"), "proved");
    EXPECT_NE(status(" or (0, 0)[n // 999] == 1"), "proved");
}

TEST_F(Soundness, APrintedLawPastedBackIsProvedUnlessItsNamesAreRedefined) {
    const auto status = [&](const std::string& text, const std::string& words) {
        return told(decision_on(ask(text, words), ClaimKind::wins));
    };
    const auto pasted = [&](const std::string& game, const std::string& words) {
        return source_of(game) + law_for(ask(game, words)).value().claim.source();
    };
    const std::string fibonacci = pasted("fibonacci_nim", "n=2..");
    EXPECT_EQ(status(fibonacci, "n=2.."), "proved");
    EXPECT_EQ(status(replaced(fibonacci, "above <= rest", "above < rest"), "n=2.."), "unknown");
    EXPECT_NE(status(pasted("wythoff", "a=0.. b=0..") + "isqrt = abs\n", "a=0.. b=0.."), "proved");
}

TEST_F(Soundness, AGuessedFormulaIsProvedOnlyIfRight) {
    const auto is_proved = [&](const Term& formula) {
        const Claim claim = Claim::of(ClaimKind::grundy, {"heaps"}, {return_(formula)});
        return automata::prove(ask("nim", "heaps=[0..]"), {claim}).proved;
    };
    const Term nim_sum = var("heaps[0]") ^ var("heaps[1]");
    EXPECT_TRUE(is_proved(nim_sum));
    EXPECT_FALSE(is_proved(nim_sum & ((Integer(1) << 64) - 1)));
}

TEST_F(Soundness, OpenProblemsStayUnproved) {
    EXPECT_FALSE(law_for(ask("grundys_game", "n=1..")));
    EXPECT_FALSE(law_for(ask("subtract_square", "n=1..")));
}

TEST_F(Soundness, NoLawWithoutTerminationClosureAndSafety) {
    for (const std::string body : {
             "yield n + 1",
             "return [n - 1, n + 1] if n else []",
             "return [n] if n == 10**9 else [n - 1] if n else []",
             "return [n - 1] if n != 5 else []",
             "return [n - 1 + 0 // (n - 10**9)] if n else []",
         }) {
        EXPECT_FALSE(law_for(ask("def moves(n): " + body, "n=0.."))) << body;
    }
}

// No move is left at `far`, which each game used to win.
TEST_F(Soundness, RulesChangedBeyondTheTableNeverKeepTheOldLaw) {
    const auto expect = [&](const std::string& game, const std::string& old,
                            const std::string& fresh) {
        const LawQuestion plain = ask(game, "n=1..");
        const Law before = law_for(plain).value();
        for (const std::int64_t far : {5002, 1'000'000'000}) {
            EXPECT_TRUE(says(plain, before, {{"n", far}}) != 0) << game;
            const LawQuestion changed =
                ask(replaced(source_of(game), old, replaced(fresh, "FAR", std::to_string(far))),
                    "n=1..");
            const std::optional<Law> law = law_for(changed);
            EXPECT_TRUE(!law || says(changed, *law, {{"n", far}}) == 0) << game << " at " << far;
        }
    };
    expect("stick_game", "take <= n", "take <= n != FAR");
    expect("kayles", "in (1, 2)", "in ((1, 2) if n != FAR else ())");
    expect("take_at_most_half", "n // 2 + 1", "n // 2 + 1 if n != FAR else 0");
    expect("lasker_nim", "def moves(n):", "def moves(n):\n    if n == FAR: return");
}

TEST(Window, KaylesNeedsAll168Values) {
    const periodic::Reach reach{.step = 1, .threshold = 1, .reach = 2, .parts = 2};
    std::vector<automata::Point> rows;
    for (const std::int64_t value : octal_values({7, 7}, 168)) {
        EXPECT_FALSE(periodic::settled_tail(rows, reach)) << rows.size();
        rows.push_back({value});
    }
    EXPECT_TRUE(periodic::settled_tail(rows, reach) == (periodic::Tail{71, 12}));
}

TEST_F(Soundness, OctalPeriodsHoldFarBeyondTheirTables) {
    const char* const game = R"(
from grundy import split
digits = ()
def moves(n):
    for take, digit in enumerate(digits, 1):
        if digit & 1 and n == take: yield 0
        if digit & 2 and n > take: yield n - take
        if digit & 4:
            for left in range(1, n - take): yield split(left, n - take - left)
)";
    Random random(4);
    int proved = 0;
    std::vector<std::int64_t> digits{1, 2, 7};
    for (int i = 0; i < 10; ++i, digits = {random.below(8), random.below(8), random.below(8)}) {
        const LawQuestion question =
            ask(game, fmt::format("digits=({}) n=0..", fmt::join(digits, ",")));
        const std::optional<Law> law = periodic::find(question);
        if (!law) continue;
        ++proved;
        const std::vector<std::int64_t> values = octal_values(digits, 6000);
        const auto said = said_at(question, *law, points_below(question, 6000));
        for (std::size_t n = 0; n < values.size(); ++n) {
            ASSERT_TRUE(said.at(n) == Integer(values[n])) << question.describe() << " at " << n;
        }
    }
    EXPECT_GE(proved, 4);
}

TEST_F(Soundness, ALongPreperiodIsNotCutShort) {
    const LawQuestion question = ask("stick_game", "allowed=[2,3,701] n=0..");
    Value::Items points;
    for (int n = 0; n < 9000; n += 61) points.push_back(as_dict({{"n", n}}));
    expect_agrees_with_search(question, periodic::find(question).value(), points);
}

TEST_F(Soundness, AClaimThatTakesMoverIsAboutBothPlayers) {
    const Claim claim{ClaimKind::wins, {"n", "mover"}, {}};
    for (const char* const words : {"n=0..", "n=0.. --first=right"}) {
        const auto expect = [&](const std::string& exception, const std::string& wanted) {
            const LawQuestion question =
                ask(with_claim("def moves(n): return [n - t for t in (1, 2) if t <= n]", claim.kind,
                               "n, mover", "n % 3 != 0 or " + exception),
                    words);
            EXPECT_EQ(told(periodic::decide(question, claim)), wanted);
            EXPECT_EQ(told(automata::decide(question, claim)), wanted);
        };
        expect("mover == 'nobody'", "proved");
        expect("mover == 'left' and n == 3 * 10**9", "n=3000000000");
        expect("mover == 'right' and n == 3 * 10**9", "n=3000000000");
    }
}

TEST_F(Soundness, RewrittenRulesOfAPartDoNotRegainStartAndValid) {
    const LawQuestion whole = ask(R"(
from grundy import split
def start(n):
    return split(n, n * n)
def valid(n):
    return n <= 5
def moves(n):
    power = 1
    while power <= n:
        yield n - power
        power *= 2
)",
                                  "n=0..");
    expect_law(whole.about(python::rules_of_a_part(whole.worker(), whole.rules())), 20,
               "return n % 3\n");
}

}  // namespace
}  // namespace grundy::app
