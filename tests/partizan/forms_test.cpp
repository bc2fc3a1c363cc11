#include <gtest/gtest.h>

#include <set>

#include "grundy/partizan/parse.hpp"
#include "grundy/partizan/sum_outcome.hpp"
#include "naive.hpp"

namespace grundy {
namespace {

constexpr std::int64_t two_to_62 = std::int64_t{1} << 62;

TEST(Dyadic, IsExactUpToItsLimits) {
    const Dyadic finest = Dyadic::fraction(1, 62);
    const Dyadic largest = Dyadic(two_to_62 - 1) + (1 - finest);
    EXPECT_EQ(to_string(-largest), "-21267647932558653966460912964485513215/4611686018427387904");
    EXPECT_EQ(Dyadic::fraction(-12, 4), Dyadic::fraction(-3, 2));
    EXPECT_EQ(Dyadic::fraction(-3, 2).floor(), -1);
    EXPECT_THROW(largest + finest, ValueTooLarge);
    EXPECT_THROW(-largest - largest, ValueTooLarge);
    EXPECT_THROW(static_cast<void>(finest.half()), ValueTooLarge);
    EXPECT_THROW(Dyadic{INT64_MIN}, ValueTooLarge);
}

TEST(ShortGame, RefusesNumbersThatItCannotHold) {
    GameStore store;
    const ShortGame finest = store.number(Dyadic::fraction(1, 62));
    EXPECT_THROW(store.game({store.number(0)}, {finest}), ValueTooLarge);
    EXPECT_THROW(store.game({store.number(two_to_62 - 1)}, {}), ValueTooLarge);
    EXPECT_THROW(store.game({}, {store.number(1 - two_to_62)}), ValueTooLarge);
    const ShortGame ups = store.up(NumberUpStar::limit - 1);
    EXPECT_THROW(ups + ups, ValueTooLarge);
    EXPECT_THROW(store.up(INT64_MIN), ValueTooLarge);
    EXPECT_EQ(store.game({store.number(0)}, {finest + finest}), finest);
}

// 1, 4, 22 and 1474 games are born by days 0 to 3 (Hickerson and Li).
TEST(ShortGame, CountsTheGamesBornByDayThree) {
    GameStore store;
    std::vector<ShortGame> born{store.number(0)};
    for (const std::size_t expected : {4U, 22U, 1474U}) {
        std::vector<std::vector<ShortGame>> antichains{{}};
        for (const ShortGame game : born) {
            for (std::size_t i = antichains.size(); i-- > 0;) {
                const auto related = [&](ShortGame other) { return other < game || other > game; };
                if (std::ranges::any_of(antichains[i], related)) continue;
                antichains.push_back(antichains[i]);
                antichains.back().push_back(game);
            }
        }
        std::set<detail::FormId> seen;
        born.clear();
        for (const auto& left : antichains) {
            for (const auto& right : antichains) {
                const ShortGame game = store.game(left, right);
                if (seen.insert(game.id()).second) born.push_back(game);
            }
        }
        ASSERT_EQ(born.size(), expected);
    }
    for (const ShortGame game : born) ASSERT_EQ(parse_game(store, to_string(game)), game);
}

TEST(ShortGame, OrderAndEqualityMatchPlainSearch) {
    for (const bool all_small : {false, true}) {
        GameStore store;
        Forest forest(store, 1, 250, 6, all_small);
        for (std::size_t g = 0; g < forest.values.size(); ++g) {
            for (std::size_t h = 0; h < forest.values.size(); ++h) {
                const bool at_most = !forest.wins_difference(g, h, Player::left);
                const bool at_least = !forest.wins_difference(g, h, Player::right);
                ASSERT_EQ(forest.values[g] <= forest.values[h], at_most) << g << ' ' << h;
                ASSERT_EQ(forest.values[g] == forest.values[h], at_most && at_least);
            }
        }
    }
}

TEST(ShortGame, OutcomesOfSumsMatchPlainSearch) {
    for (const bool all_small : {false, true}) {
        GameStore store;
        Forest forest(store, 2, 120, 4, all_small);
        std::mt19937 random(3);
        for (int round = 0; round < 1500; ++round) {
            const std::vector<std::size_t> parts{random() % 120, random() % 120, random() % 120};
            ShortGame sum = store.number(0);
            for (const std::size_t part : parts) sum = sum + forest.values[part];
            for (const Player player : {Player::left, Player::right}) {
                ASSERT_EQ(sum.wins_moving_first(player), forest.wins_sum(parts, player));
            }
        }
    }
}

TEST(SumOutcomes, AgreesWithTheCanonicalSum) {
    GameStore store;
    detail::SumOutcomes oracle(store.forms());
    const std::vector<ShortGame> games = varied_games(store, 14, 400);
    for (std::size_t i = 4; i < games.size(); ++i) {
        std::vector<detail::FormId> parts;
        ShortGame sum = store.number(0);
        for (std::size_t back = 0; back < i % 5; ++back) {
            parts.push_back(games[i - back].id());
            sum = sum + games[i - back];
        }
        // The hard cases lie at and between the stops.
        for (const Dyadic shift :
             {Dyadic(), mean(sum), sum.stop(Player::left), sum.stop(Player::right)}) {
            parts.push_back(store.number(-shift).id());
            for (const Player player : {Player::left, Player::right}) {
                ASSERT_EQ(oracle.wins(parts, player),
                          (sum - store.number(shift)).wins_moving_first(player));
            }
            parts.pop_back();
        }
    }
}

TEST(ShortGame, ObeysTheGroupAndOrderLaws) {
    GameStore store;
    const std::vector<ShortGame> games = varied_games(store, 4, 400);
    for (std::size_t i = 2; i < games.size(); ++i) {
        const ShortGame a = games[i];
        const ShortGame b = games[i - 1];
        const ShortGame c = games[i - 2];
        ASSERT_EQ((a + b) + c, a + (c + b));
        ASSERT_EQ(a + -a, store.number(0));
        ASSERT_EQ((a + b) - b, a);
        ASSERT_EQ(-(a + b), -a + -b);
        ASSERT_EQ(a <=> b, (a + c) <=> (b + c));
        ASSERT_EQ(a <=> b, -b <=> -a);
        ASSERT_TRUE(!(a <= b && b <= c) || a <= c);
    }
}

TEST(ShortGame, CompactGamesAgreeWithTheirOptions) {
    GameStore store;
    for (int eighths = -20; eighths <= 20; ++eighths) {
        for (int ups = -4; ups <= 4; ++ups) {
            for (Nimber star = 0; star < 6; ++star) {
                const ShortGame game = store.game({Dyadic::fraction(eighths, 3), ups, star});
                std::uint64_t height = 0;
                for (const Player player : {Player::left, Player::right}) {
                    for (const ShortGame option : game.options(player)) {
                        height = std::max(height, option.birthday() + 1);
                    }
                }
                ASSERT_EQ(game.birthday(), height);
                ASSERT_EQ(store.game(game.options(Player::left), game.options(Player::right)),
                          game);
            }
        }
    }
}

TEST(ShortGame, RefusesDeepWorkAndStaysUsable) {
    GameStore store;
    const ShortGame hot = parse_game(store, "+-1");
    EXPECT_THROW(store.up(1'000'000) + hot, ValueTooLarge);
    EXPECT_THROW(store.star(1'000'000) + hot, ValueTooLarge);
    ShortGame deep = store.number(0);
    for (int i = 1; i <= 20'000; ++i) deep = store.game({store.number(2 * i)}, {deep});
    EXPECT_EQ(deep.birthday(), 40'001U);
    EXPECT_THROW(-deep, ValueTooLarge);
    EXPECT_THROW(deep + hot, ValueTooLarge);
    EXPECT_THROW(mean(deep), ValueTooLarge);
    EXPECT_THROW(heat(deep, hot), ValueTooLarge);
    EXPECT_THROW(to_string(deep), ValueTooLarge);
    EXPECT_EQ(hot + hot, store.number(0));
}

TEST(ShortGame, StopsWhenTheBudgetDoes) {
    Budget budget;
    GameStore store(budget);
    const ShortGame hot = parse_game(store, "+-1");
    budget.stop();
    EXPECT_THROW(store.star(300) + hot, LimitReached);
    store.set_budget(nullptr);
    EXPECT_EQ(to_string(store.star(300) + hot), "+-(1*300)");
}

}  // namespace
}  // namespace grundy
