#include <gtest/gtest.h>

#include "grundy/partizan/parse.hpp"
#include "naive.hpp"

namespace grundy {
namespace {

/// A stop under tax t, straight from the definition: the game is frozen at the first multiple of
/// `step` at which its taxed stops meet.
class NaiveCooling {
public:
    static constexpr Dyadic step = Dyadic::fraction(1, 5);

    Dyadic stop(ShortGame game, Dyadic t, Player player) {
        if (game.is_number()) return game.stop(player);
        return scaffold(game, std::min(t, freezing_point(game)), player);
    }

    Dyadic freezing_point(ShortGame game) {
        if (const auto known = points_.find(game.id()); known != points_.end())
            return known->second;
        Dyadic t;
        while (scaffold(game, t, Player::left) > scaffold(game, t, Player::right)) t = t + step;
        return points_[game.id()] = t;
    }

private:
    Dyadic scaffold(ShortGame game, Dyadic t, Player player) {
        std::vector<Dyadic> stops;
        for (const ShortGame option : game.options(player)) {
            stops.push_back(stop(option, t, opponent(player)));
        }
        return player == Player::left ? std::ranges::max(stops) - t : std::ranges::min(stops) + t;
    }

    std::map<detail::FormId, Dyadic> points_;
};

TEST(Thermograph, MatchesTheDefinition) {
    GameStore store;
    NaiveCooling naive;
    for (const ShortGame game : varied_games(store, 5, 500)) {
        if (game.is_number()) continue;
        ASSERT_EQ(temperature(game), naive.freezing_point(game)) << to_string(game);
        ASSERT_EQ(mean(game), naive.stop(game, 100, Player::left));
        const Thermograph walls = thermograph(game);
        ASSERT_EQ(walls.left.back(), (Thermograph::Corner{temperature(game), mean(game)}));
        ASSERT_EQ(walls.left.back(), walls.right.back());
        for (const Player player : {Player::left, Player::right}) {
            for (const auto& corner : player == Player::left ? walls.left : walls.right) {
                ASSERT_EQ(corner.value, naive.stop(game, corner.temperature, player));
            }
            for (Dyadic t; t < 5; t = t + Dyadic::fraction(3, 3)) {
                ASSERT_EQ(cool(game, t).stop(player), naive.stop(game, t, player));
            }
        }
    }
}

TEST(Cooling, IsAdditive) {
    GameStore store;
    const std::vector<ShortGame> games = varied_games(store, 6, 300);
    for (std::size_t i = 1; i < games.size(); ++i) {
        const ShortGame a = games[i];
        const ShortGame b = games[i - 1];
        const Dyadic t = Dyadic::fraction(static_cast<int>(i % 9), 2);
        ASSERT_EQ(mean(a + b), mean(a) + mean(b));
        ASSERT_EQ(cool(a + b, t), cool(a, t) + cool(b, t));
        ASSERT_EQ(cool(cool(a, t), 1), cool(a, t + 1));
    }
    EXPECT_THROW(cool(games[0], -1), std::domain_error);
}

TEST(Heating, IsUndoneByCoolingAnAllSmallGame) {
    GameStore store;
    for (const ShortGame game : Forest(store, 7, 200, 4, true).values) {
        ASSERT_EQ(cool(heat(game, store.number(2)), 2), game);
    }
}

TEST(AtomicWeight, IsAdditiveAndTwoAheadWins) {
    GameStore store;
    const std::vector<ShortGame> games = Forest(store, 8, 400, 5, true).values;
    for (std::size_t i = 1; i < games.size(); ++i) {
        const ShortGame a = games[i] + store.up(static_cast<int>(i % 5) - 2);
        const ShortGame b = games[i - 1];
        const ShortGame weight = atomic_weight(a + b).value();
        ASSERT_EQ(weight, atomic_weight(a).value() + atomic_weight(b).value());
        ASSERT_TRUE(!(weight >= store.number(2)) || (a + b).outcome() == OutcomeClass::left);
    }
    EXPECT_TRUE(is_all_small(parse_game(store, "^<3>*2")));
    EXPECT_FALSE(atomic_weight(parse_game(store, "Tiny(1)")).has_value());
}

}  // namespace
}  // namespace grundy
