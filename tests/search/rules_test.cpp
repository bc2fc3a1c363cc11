// Rules with a member in the wrong form are refused, and never solved as another game.
#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "grundy/search/solver.hpp"

namespace near_misses {

using grundy::GameRules;
using grundy::Player;
using grundy::Result;

struct Countdown {
    using Position = std::int64_t;
    void for_each_option(Position n, auto&& visit) const {
        if (n > 0) visit(n - 1);
    }
};

struct ConstResult : Countdown {
    [[nodiscard]] Result result(Position n) const { return n == 0 ? Result::win : Result::none; }
};
struct StaticScore final : Countdown {
    static std::uint64_t score(auto /*n*/) { return ~std::uint64_t{0}; }
};
struct TableOfScores : Countdown {
    std::vector<int> score;
};
static_assert(GameRules<Countdown> && GameRules<ConstResult> && GameRules<StaticScore>);
static_assert(GameRules<TableOfScores>);

// clang-format off
struct MutableResult : Countdown { Result result(Position); };
struct FinalMutableResult final : Countdown { Result result(auto) { return Result::win; } };
struct ResultByReference : Countdown { Result result(Position&) const; };
struct ResultWithMover : Countdown { [[nodiscard]] Result result(Position, Player) const; };
struct ResultAsOutcome : Countdown { [[nodiscard]] grundy::Outcome result(Position) const; };
struct NarrowResult : Countdown { [[nodiscard]] Result result(int) const; };
class PrivateResult : public Countdown { [[nodiscard]] Result result(Position) const; };
struct MutableScore : Countdown { int score(Position); };
struct RealScore : Countdown { [[nodiscard]] double score(Position) const; };
struct ScoreOfNothing : Countdown { std::function<int()> score; };
struct MutableOptions : Countdown { void for_each_option(Position, auto&&) {} };
struct NarrowOptions : Countdown { void for_each_option(int, auto&&) const {} };
struct MutablePartizan : Countdown {
    using Countdown::for_each_option;
    void for_each_option(Position, Player, auto&&) {}
};
struct MoverAsBool : Countdown {
    using Countdown::for_each_option;
    void for_each_option(Position, bool, auto&&) const {}
};
// clang-format on

static_assert(!GameRules<MutableResult> && !GameRules<FinalMutableResult>);
static_assert(!GameRules<ResultByReference> && !GameRules<ResultWithMover>);
static_assert(!GameRules<ResultAsOutcome> && !GameRules<NarrowResult> && !GameRules<PrivateResult>);
static_assert(!GameRules<MutableScore> && !GameRules<RealScore> && !GameRules<ScoreOfNothing>);
static_assert(!GameRules<MutableOptions> && !GameRules<NarrowOptions>);
static_assert(!GameRules<MutablePartizan> && !GameRules<MoverAsBool> && !GameRules<int>);

TEST(GameRules, MembersInTheRightFormCount) {
    EXPECT_EQ(grundy::Solver<Countdown>().outcome(4), grundy::Outcome::loss);
    EXPECT_EQ(grundy::Solver<ConstResult>().outcome(4), grundy::Outcome::win);
    EXPECT_THROW(grundy::Solver<StaticScore>().score(4), std::overflow_error);
}

}  // namespace near_misses
