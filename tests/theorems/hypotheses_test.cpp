// Each theorem applies where its hypotheses hold, and not where they fail, however far out that is.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "asking.hpp"
#include "domain/random.hpp"
#include "law/portfolio/driver.hpp"
#include "law/theorems/theorems.hpp"

namespace grundy::app {
namespace {

std::optional<Law> law_of_a_summand(const LawQuestion& question) {
    return Driver(question, true).find(Effort::quick);
}

std::string game_source(const std::string& name) {
    return read_file(std::string(GRUNDY_TESTS_DIR) + "/games/" + name + ".py");
}

/// The claim is right at each heap, and the strategy reaches smaller values by real moves.
void check_heaps(const LawQuestion& question, const Law& law, int low, int high) {
    ClaimFunction claim(law.claim, question);
    const auto claimed = [&](const Value& heap) {
        return claim(Datum::Items{Datum::of(heap)}).value().clamped();
    };
    for (int heap = low; heap <= high; ++heap) {
        const Value point = Value::dict().set(question.spans[0].name, heap);
        const auto value =
            coded_value(ClaimKind::grundy, *question.reference().evaluate(point, {}));
        ASSERT_EQ(claimed(heap), value.value().clamped()) << heap;
        if (heap > 30 && heap % 37 != 0) continue;
        const Value position = Value::tuple({heap});
        std::vector<std::vector<Value>> options;
        question.reference().game(point)->for_each_move(position, Player::left, [&](Move&& move) {
            options.push_back(std::move(move.parts));
            return true;
        });
        for (const Integer& target : {Integer(0), *value / 2, *value}) {
            const auto parts = law.strategy->move_to(position, Player::left, target, Value::dict());
            ASSERT_EQ(parts.has_value(), target != *value) << heap;
            if (!parts) continue;
            ASSERT_TRUE(std::ranges::count(options, *parts) > 0) << heap;
            const Evaluation after = question.reference().evaluate_sum(point, *parts, {});
            ASSERT_TRUE(coded_value(ClaimKind::grundy, after) == target) << heap;
        }
    }
}

std::string taking(const std::string& takes) {
    return "from math import isqrt\ndef moves(n): return [n - take for take in " + takes + "]";
}

using Hypotheses = Asking;

TEST_F(Hypotheses, SlidingWindows) {
    for (const char* takes :
         {"range(1, n // 2 + 1)", "range(1, 2 * n // 3 + 1)", "range(1, (n + 1) // 2)",
          "range(1, n + 1) if 7 * take <= n", "range(1, isqrt(n) + 1)"}) {
        SCOPED_TRACE(takes);
        const LawQuestion question = ask(taking(takes), {"n=1.."});
        const std::optional<Law> law = theorems::find(question);
        ASSERT_TRUE(law && law->proved);
        check_heaps(question, *law, 1, 130);
    }
}

TEST_F(Hypotheses, WhatIsNoSlidingWindow) {
    for (const char* takes :
         {"range(2, n // 2 + 1)", "range(1, n // 3 * 2 + 1)", "range(1, n % 10**9 // 2 + 1)",
          "range(1, n // 2 + 1) if take != 10**9", "range(1, n // 2 + 1, 2)",
          "range(1, n // 2 + 1 + 0 // (n - 10**9))", "range(0, n // 2 + 1)"}) {
        EXPECT_FALSE(theorems::find(ask(taking(takes), {"n=1.."})).has_value()) << takes;
    }
}

TEST_F(Hypotheses, FloatingPointRootsAreTrustedOnlySoFar) {
    const std::string rules = game_source("cf_shrink_between_roots");
    const LawQuestion question = ask(rules, {"x=1..777777777777"});
    const std::optional<Law> law = theorems::find(question);
    ASSERT_TRUE(law.has_value());
    check_heaps(question, *law, 1, 100);
    check_heaps(question, *law, 6723, 6724);
    check_heaps(question, *law, 50625, 50626);
    EXPECT_FALSE(theorems::find(ask(rules, {"x=1..10**18"})).has_value());
    EXPECT_FALSE(theorems::find(ask(rules, {"x=1.."})).has_value());
}

TEST_F(Hypotheses, RandomStepGamesAgreeWithSearch) {
    const std::vector<std::string> ends{"n // 2",       "n // 3",     "n // 7", "isqrt(n)",
                                        "(n + 2) // 4", "2 * n // 3", "1",      "n // 2 - 3"};
    const std::vector<std::string> guards{"n > 1", "n > 1", "n > 40", "1 < n != 100",
                                          "1 < n < 333"};
    Random random(1);
    int proved = 0;
    for (int game = 0; game < 25; ++game) {
        std::string rules = "from math import isqrt\ndef moves(n):\n";
        for (std::int64_t move = random.between(1, 3); move > 0; --move) {
            const std::string low = random.choice(ends);
            const std::string high = random.choice(ends);
            const std::string options =
                random.chance(0.5) ? fmt::format("range({}, {} + 1)", low, high) : "[" + low + "]";
            rules += fmt::format("    if {}: yield from {}\n", random.choice(guards), options);
        }
        SCOPED_TRACE(rules);
        const LawQuestion question = ask(rules, {"n=0..700"});
        const std::optional<Law> law = theorems::by_steps(question);
        if (!law) continue;
        ++proved;
        check_heaps(question, *law, 0, 700);
    }
    EXPECT_GE(proved, 12);
}

std::string over_items(const std::string& body) {
    return "def moves(heaps):\n for i, h in enumerate(heaps):\n  " + body + "\n";
}

TEST_F(Hypotheses, ItemsThatAreNotIndependent) {
    const auto is_proved = [&](const std::string& rules) {
        return theorems::by_items(ask(rules, {"heaps=[0..]"}), law_of_a_summand).has_value();
    };
    const std::string replace = "yield heaps[:i] + (h - 1,) + heaps[i + 1:]";
    const std::string plain = over_items("if h: " + replace);
    ASSERT_TRUE(is_proved(plain));
    for (const std::string& rules : {
             over_items("if h and i < 20: " + replace),
             over_items("if h and len(heaps) < 20: " + replace),
             over_items("if h and heaps[i - 1] != 99: " + replace),
             over_items("if h and sum(heaps) != 10**9: " + replace),
             over_items("if h:\n   " + replace + "\n   break"),
             over_items("if h:\n   " + replace + "\n   return"),
             over_items("for _ in (): pass\n  else:\n   if h == 99: break\n  if h: " + replace),
             over_items("if h: yield heaps[:i] + (h - 1,) + heaps[i + 2:]"),
             over_items("if h: yield heaps[:i] + (h - 1,) + heaps[i + 1:20]"),
             over_items("if h: yield [x for x in (*heaps[:i], h - 1, *heaps[i + 1:]) if x != 99]"),
             over_items("if h: yield sorted(set(heaps[:i] + (h - 1,) + heaps[i + 1:]))"),
             over_items("after = list(heaps); after[0] -= 1\n  if h: yield after"),
             over_items("if h != 99: last = h\n  if last: " + replace),
             over_items("assert h != 10**9\n  if h: " + replace),
             over_items("assert len(heaps) < 99\n  if h: " + replace),
             plain + "def enumerate(items): return [(0, items[0])]",
             plain + "def result(heaps):\n if len(heaps) == 99: return 'win'",
         }) {
        EXPECT_FALSE(is_proved(rules)) << rules;
    }
    const LawQuestion cut = ask(plain + "def start(piles): return piles[:20]", {"piles=[0..]"});
    EXPECT_FALSE(theorems::by_items(cut, law_of_a_summand).has_value());
}

TEST_F(Hypotheses, ItemsThatMisereNimDoesNotDescribe) {
    const auto is_proved = [&](const std::string& lefts) {
        const std::string rules =
            "misere = True\n" +
            over_items("for left in " + lefts + ": yield heaps[:i] + left + heaps[i + 1:]");
        return theorems::by_items(ask(rules, {"heaps=[0..]"}), law_of_a_summand).has_value();
    };
    EXPECT_TRUE(is_proved("[(x,) for x in range(h)]"));
    // The heap 3 has the value 0, and its one move is to the value 2.
    EXPECT_FALSE(is_proved("[(x,) for x in range(h) if h < 3 or (h, x) == (3, 2)]"));
    EXPECT_FALSE(is_proved("[(x, h - x) for x in range(1, h)]"));
}

TEST_F(Hypotheses, SetsOutsideTheTheoremOfCoinTurning) {
    const std::string rules = game_source("mock_turtles");
    for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
             {"{last, *others}", "{last, *others, last + (last == 10**9)}"},
             {"{last, *others}", "{*others}"},
             {"heads ^", "heads -"},
             {"range(3)", "range(min(3, 20 - len(heads)))"}}) {
        const std::string changed = std::string(rules).replace(rules.find(from), from.size(), to);
        EXPECT_FALSE(theorems::by_items(ask(changed, {"heads=[0..]"}), law_of_a_summand)) << to;
    }
}

TEST_F(Hypotheses, ArgumentsThatAreConnected) {
    const auto is_proved = [&](const std::string& more) {
        const std::string rules = R"(
k = 2
def moves(a, b):
    for take in range(1, a // k + 1):
        yield a - take, b
    for take in range(1, b // 3 + 1):
        yield a, b - take
)";
        return theorems::by_arguments(ask(rules + more, {"k=1..", "a=0..", "b=0.."}),
                                      theorems::find)
            .has_value();
    };
    ASSERT_TRUE(is_proved(""));
    for (const char* more :
         {"    if a == b == 10**9: yield 0, b", "    if b == 10**9: yield 0, b - 1",
          "    assert a + b < 10**9", "    assert b < 10**9", "    if k > 10**9: yield a, b",
          "misere = True"}) {
        EXPECT_FALSE(is_proved(more)) << more;
    }
}

}  // namespace
}  // namespace grundy::app
