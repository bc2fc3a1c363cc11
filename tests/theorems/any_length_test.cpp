// The prover for lists of any length, with no search in front of it to catch a wrong claim first.
#include <gtest/gtest.h>

#include <algorithm>
#include <regex>

#include "asking.hpp"
#include "domain/random.hpp"
#include "law/theorems/theorems.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t mutants_of_each_text = 4;

/// A true claim about the list `a`, whose items are at least `low`.
struct ListExample {
    std::string name, rules, claim;
    int low = 0;

    friend std::ostream& operator<<(std::ostream& out, const ListExample& example) {
        return out << example.name;
    }
};

constexpr const char* nim_rules = R"(
def moves(a):
    for i, heap in enumerate(a):
        for take in range(1, heap + 1):
            yield a[:i] + (heap - take,) + a[i + 1:]
)";

std::vector<ListExample> list_examples() {
    return {{"Staircase", R"(
def moves(a):
    for k in range(1, len(a)):
        for count in range(1, a[k] + 1):
            after = list(a)
            after[k] -= count
            after[k - 1] += count
            yield after
)",
             R"(
def claim_grundy(a):
    total = 0
    for count in a[1::2]:
        total ^= count
    return total
)"},
            {"SlidingPawns", R"(
def valid(a):
    return all(x < y for x, y in zip(a, a[1:]))
def moves(a):
    for i in range(len(a)):
        for to in range(a[i - 1] + 1 if i > 0 else 0, a[i]):
            yield a[:i] + (to,) + a[i + 1:]
)",
             R"(
def claim_wins(a):
    total = 0
    for i in range(len(a) - 1, -1, -2):
        total ^= a[i] - a[i - 1] - 1 if i > 0 else a[i]
    return total != 0
)"},
            {"MisereNim", std::string("misere = True") + nim_rules, R"(
def claim_wins(a):
    if max(a, default=0) <= 1:
        return sum(a) % 2 == 0
    total = 0
    for heap in a:
        total ^= heap
    return total != 0
)"},
            {"NimByOutcomes", nim_rules, R"(
def claim_outcome(a):
    total = 0
    for heap in a:
        total ^= heap
    return "win" if total >= 1 else "loss"
)"},
            {"SplittingItems", R"(
def moves(a):
    for i, heap in enumerate(a):
        for left in range(1, heap):
            yield sorted(x for x in a[:i] + (left, heap - left) + a[i + 1:] if x > 1)
)",
             R"(
def claim_grundy(a):
    total = 0
    for heap in a:
        total ^= (heap + 1) % 2
    return total
)",
             1},
            {"Merging", R"(
def moves(a):
    for i in range(len(a) - 1):
        yield a[:i] + (a[i] + a[i + 1],) + a[i + 2:]
)",
             R"(
def claim_wins(a):
    return len(a) > 0 and len(a) % 2 == 0
)"},
            {"OneStepDown", R"(
def moves(a):
    for i in range(1, len(a)):
        if a[i] > 0:
            yield a[:i - 1] + (a[i - 1] + 1, a[i] - 1) + a[i + 1:]
)",
             R"(
def claim_grundy(a):
    return sum(a[1::2]) % 2
)"},
            {"RisingHeaps", R"(
def valid(a):
    return list(a) == sorted(a)
def moves(a):
    for i in range(len(a)):
        for left in range(a[i - 1] if i > 0 else 0, a[i]):
            yield a[:i] + (left,) + a[i + 1:]
)",
             R"(
def claim_grundy(a):
    total = 0
    for gap in [y - x for x, y in zip([0] + list(a), a)][::-2]:
        total ^= gap
    return total
)"},
            {"TwoOddItems", R"(
def moves(a):
    for i in range(len(a)):
        for j in range(len(a)):
            if i != j and a[i] % 2 == 1 and a[j] % 2 == 1:
                b = list(a)
                b[i] -= 1
                b[j] -= 1
                yield b
)",
             R"(
def claim_wins(a):
    return sum(x % 2 == 1 for x in a) % 4 > 1
)"},
            {"MergingLikeParities", R"(
def moves(a):
    for i in range(len(a)):
        for j in range(i):
            if (a[i] + a[j]) % 2 == 0:
                yield sorted(a[:j] + a[j + 1:i] + a[i + 1:] + (a[i] + a[j],))
)",
             R"(
def claim_wins(a):
    return len(a) > 1 and sum(x % 2 == 0 for x in a) % 2 == 0
)"},
            {"MisereCoins", R"(
misere = True
def moves(a):
    for i in range(len(a)):
        if a[i] > 1:
            yield a[:i] + (a[i] - 2,) + a[i + 1:]
)",
             R"(
def claim_wins(a):
    return sum(heap // 2 for heap in a) % 2 == 0
)"},
            {"EmptyingLoses", R"(
def result(a):
    if 0 in a:
        return "win"
def moves(a):
    for i in range(len(a)):
        yield a[:i] + (a[i] - 1,) + a[i + 1:]
)",
             R"(
def claim_wins(a):
    return a.count(0) > 0 or (sum(a) - len(a)) % 2 == 1
)"}};
}

/// Each text that differs in one number or one operator.
std::vector<std::string> mutants_of(const std::string& text) {
    const std::vector<std::pair<std::string, std::string>> changes{
        {R"(\b0\b)", "1"}, {R"(\b1\b)", "0"},       {R"(\b1\b)", "2"},       {R"(\b2\b)", "3"},
        {" \\+ ", " - "},  {" - ", " + "},          {" > ", " >= "},         {" < ", " <= "},
        {" <= ", " < "},   {" == ", " != "},        {" != ", " == "},        {"\\^=", "+="},
        {"-=", "+="},      {"\\+=", "-="},          {" or ", " and "},       {" and ", " or "},
        {"True", "False"}, {"\"win\"", "\"loss\""}, {"\"loss\"", "\"draw\""}};
    std::vector<std::string> found;
    for (const auto& [from, to] : changes) {
        const std::regex pattern(from);
        for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end;
             ++match) {
            found.push_back(std::string(text).replace(static_cast<std::size_t>(match->position()),
                                                      match->str().size(), to));
        }
    }
    return found;
}

Value::Items short_lists(int low) {
    Value::Items lists{Value::tuple({})};
    for (std::size_t i = 0; i < lists.size(); ++i) {
        const std::size_t length = lists[i].items().size();
        for (int item = low; length < 4 && item < low + (length < 3 ? 5 : 2); ++item) {
            Value longer = lists[i];
            longer.push_back(item);
            lists.push_back(std::move(longer));
        }
    }
    return lists;
}

class AnyLength : public Asking, public testing::WithParamInterface<ListExample> {
protected:
    /// Whether it is proved. If so, the claim and the proof's moves are compared with a search.
    bool is_proved(const std::string& rules, const std::string& source, bool needs_moves) {
        const std::string range = "a=[" + std::to_string(GetParam().low) + "..]";
        const LawQuestion question = ask(rules + source, {range});
        Claim claim{ClaimKind::wins, {"a"}, {}};
        for (const ClaimKind kind : {ClaimKind::outcome, ClaimKind::grundy}) {
            if (source.find(to_string(kind)) != std::string::npos) claim.kind = kind;
        }
        const Decision decision = theorems::decide_for_any_length(question, claim);
        const Law* const law = std::get_if<Law>(&decision);
        if (law == nullptr) return false;
        SCOPED_TRACE(rules + source);
        compare_with_search(question, *law, source, needs_moves);
        return true;
    }

private:
    static void compare_with_search(const LawQuestion& question, const Law& law,
                                    const std::string& source, bool needs_moves) {
        TermWriter writer;
        Value saved = law.strategy->saved(writer);
        const TermReader reader(writer.with_table(std::move(saved)));
        const auto strategy = theorems::restore_strategy(reader, reader.content());
        Value::Items points;
        for (const Value& list : short_lists(GetParam().low)) {
            points.push_back(Value::dict().set("a", list));
        }
        const auto claimed = python::claimed_values(question.worker(), source,
                                                    to_string(law.claim.kind), {"a"}, {}, points);
        Oracle& search = question.reference();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Value& point = points[i];
            const std::optional<Evaluation> found = search.evaluate(point, {});
            if (!found) continue;
            SCOPED_TRACE(to_python(point));
            ASSERT_TRUE(claimed.at(i) == coded_value(law.claim.kind, *found));
            const Value position = Value::tuple({point.at("a")});
            const std::shared_ptr<Game> game = search.game(point);
            if (found->outcome != Outcome::win || game->result(position) != Result::none) continue;
            std::vector<std::vector<Value>> options;
            game->for_each_move(position, Player::left, [&](Move&& move) {
                options.push_back(std::move(move.parts));
                return true;
            });
            const auto parts = strategy->move_to(position, Player::left, 0, Value::dict());
            ASSERT_TRUE(parts || options.empty() || !needs_moves);
            if (!parts) continue;
            ASSERT_TRUE(std::ranges::count(options, *parts) > 0) << to_python(parts->at(0));
            ASSERT_EQ(search.evaluate_sum(point, *parts, {}).outcome, Outcome::loss);
        }
    }
};

TEST_P(AnyLength, IsProvedWithWinningMoves) {
    EXPECT_TRUE(is_proved(GetParam().rules, GetParam().claim, true));
}

TEST_P(AnyLength, AMutantIsProvedOnlyIfItIsTrue) {
    const ListExample& example = GetParam();
    Random random(1);
    int refused = 0;
    for (const bool of_rules : {true, false}) {
        std::vector<std::string> texts = mutants_of(of_rules ? example.rules : example.claim);
        for (std::size_t i = 0; i < mutants_of_each_text && !texts.empty(); ++i) {
            std::swap(*(texts.begin() + random.below(std::ssize(texts))), texts.back());
            const bool proved = of_rules ? is_proved(texts.back(), example.claim, false)
                                         : is_proved(example.rules, texts.back(), false);
            refused += proved ? 0 : 1;
            texts.pop_back();
        }
    }
    EXPECT_GE(refused, 3);
}

INSTANTIATE_TEST_SUITE_P(Lists, AnyLength, testing::ValuesIn(list_examples()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace grundy::app
