// flip-duel, warrior-archer and cookies against searches of their rules.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "grundy/problems/cookies.hpp"
#include "grundy/problems/flip_duel.hpp"
#include "grundy/problems/warrior_archer.hpp"

namespace grundy::problems {
namespace {

/// Rows as bit masks, solved by iterating to a fixed point.
struct DuelSearch {
    std::size_t n;
    std::size_t k;
    std::vector<Outcome> outcomes;

    DuelSearch(std::size_t cards, std::size_t window)
        : n(cards), k(window), outcomes(std::size_t{1} << cards, Outcome::draw) {
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t row = 0; row < outcomes.size(); ++row) {
                Outcome best = Outcome::loss;
                for (std::size_t start = 0; start + k <= n; ++start) {
                    best = std::max({best, after(row, {start, '0'}), after(row, {start, '1'})});
                }
                if (std::exchange(outcomes[row], best) != best) changed = true;
            }
        }
    }

    [[nodiscard]] Outcome after(std::size_t row, flip_duel::Move move) const {
        const std::size_t window = ((std::size_t{1} << k) - 1) << move.start;
        row = move.digit == '1' ? row | window : row & ~window;
        return row == 0 || row == outcomes.size() - 1 ? Outcome::win : reversed(outcomes[row]);
    }
};

TEST(FlipDuel, OutcomeAndMoveMatchASearchOfEveryShortRow) {
    for (std::size_t n = 1; n <= 12; ++n) {
        for (std::size_t k = 1; k <= n; ++k) {
            const DuelSearch search(n, k);
            for (std::size_t row = 0; row < search.outcomes.size(); ++row) {
                std::string cards;
                for (std::size_t i = 0; i < n; ++i) cards += "01"[(row >> i) & 1];
                const flip_duel::Solution got = flip_duel::solve(cards, k);
                ASSERT_EQ(got.outcome, search.outcomes[row]) << cards << ' ' << k;
                ASSERT_EQ(got.move.has_value(), got.outcome != Outcome::loss);
                if (!got.move) continue;
                ASSERT_LE(got.move->start + k, n);
                ASSERT_EQ(search.after(row, *got.move), got.outcome) << cards << ' ' << k;
            }
        }
    }
}

TEST(FlipDuel, RefusesWhatIsNotAGame) {
    EXPECT_THROW(flip_duel::solve("012", 1), std::invalid_argument);
    EXPECT_THROW(flip_duel::solve("01", 0), std::invalid_argument);
    EXPECT_THROW(flip_duel::solve("01", 3), std::invalid_argument);
}

std::uint64_t search_points(const std::vector<int>& points) {
    if (points.size() == 2) return static_cast<std::uint64_t>(std::abs(points[0] - points[1]));
    std::vector<std::uint64_t> options;
    for (std::size_t i = 0; i < points.size(); ++i) {
        std::vector<int> rest = points;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
        options.push_back(search_points(rest));
    }
    return points.size() % 2 == 0 ? std::ranges::min(options) : std::ranges::max(options);
}

testing::AssertionResult matches_point_search(std::vector<int> points) {
    const std::string name = testing::PrintToString(points);
    const warrior_archer::Solution got = warrior_archer::solve(points);
    if (got.distance != search_points(points) || got.move.has_value() != (points.size() > 2)) {
        return testing::AssertionFailure() << "wrong distance: " << name;
    }
    if (got.move) {
        const auto removed = std::ranges::find(points, got.move->point);
        if (removed == points.end()) return testing::AssertionFailure() << "illegal: " << name;
        points.erase(removed);
        if (search_points(points) != got.distance) return testing::AssertionFailure() << name;
    }
    return testing::AssertionSuccess();
}

TEST(WarriorArcher, DistanceAndMoveMatchASearch) {
    std::mt19937 random(4);
    for (unsigned set = 1; set < 1U << 11; ++set) {
        std::vector<int> points;
        for (int x = 0; x < 11; ++x) {
            if (((set >> x) & 1) != 0) points.push_back(x);
        }
        if (points.size() % 2 != 0 || points.size() > 6) continue;
        std::shuffle(points.begin(), points.end(), random);
        ASSERT_TRUE(matches_point_search(points));
    }
    for (int test = 0; test < 600; ++test) {
        std::vector<int> points(test % 20 == 0 ? 8 : 6);
        for (int& point : points) point = static_cast<int>(random() % 13) - 6;  // Some coincide.
        ASSERT_TRUE(matches_point_search(points));
    }
}

TEST(WarriorArcher, SpansTheWholeRangeOfIntegers) {
    using Limits = std::numeric_limits<std::int64_t>;
    EXPECT_EQ(warrior_archer::solve({Limits::max(), Limits::min()}).distance, ~std::uint64_t{0});
    EXPECT_THROW(warrior_archer::solve({1, 2, 3}), std::invalid_argument);
}

TEST(RadixSort, MatchesAStableSortForEveryKeyWidth) {
    std::mt19937_64 random(5);
    std::vector<std::pair<std::int64_t, int>> scratch;
    for (int shift = 0; shift < 64; ++shift) {
        std::vector<std::pair<std::int64_t, int>> items(random() % 500);
        int serial = 0;
        for (auto& item : items) item = {static_cast<std::int64_t>(random()) >> shift, serial++};
        auto expected = items;
        std::sort(expected.begin(), expected.end());
        detail::radix_sort(items, scratch, [](const auto& item) { return item.first; });
        ASSERT_EQ(items, expected);
    }
}

/// Plain minimax, in which Vasya tries every cut.
struct CookieSearch {
    cookies::Tree<> tree;
    std::int64_t time;

    [[nodiscard]] std::int64_t stop(std::size_t v) const {
        std::int64_t left = time;
        std::vector<std::pair<std::int64_t, std::int64_t>> piles{{tree.cost[0], tree.count[0]}};
        for (; v != 0; v = static_cast<std::size_t>(tree.parent[v])) {
            left -= 2 * tree.length[v];
            piles.emplace_back(tree.cost[v], tree.count[v]);
        }
        std::sort(piles.begin(), piles.end());
        std::int64_t eaten = 0;
        for (auto [cost, count] : piles) {
            for (; count > 0 && left >= cost; --count, ++eaten) left -= cost;
        }
        return eaten;
    }

    [[nodiscard]] std::int64_t value(std::size_t v) const {
        std::vector<std::int64_t> children;
        for (std::size_t c = 1; c < tree.parent.size(); ++c) {
            if (static_cast<std::size_t>(tree.parent[c]) == v) children.push_back(value(c));
        }
        std::int64_t worst = std::numeric_limits<std::int64_t>::max();
        for (std::size_t cut = v == 0 ? children.size() : 0; cut <= children.size(); ++cut) {
            std::int64_t best = stop(v);
            for (std::size_t i = 0; i < children.size(); ++i) {
                if (i != cut) best = std::max(best, children[i]);
            }
            worst = std::min(worst, best);
        }
        return worst;
    }

    [[nodiscard]] testing::AssertionResult confirms() const {
        const cookies::Solution got = cookies::solve(tree, time);
        const auto eaten = static_cast<std::int64_t>(got.eaten);
        bool right = got.path.front() == 0 && stop(got.path.back()) == eaten;
        for (std::size_t i = 0; i < got.path.size(); ++i) {
            const auto parent = static_cast<std::size_t>(tree.parent[got.path[i]]);
            right = right && value(got.path[i]) == eaten && (i == 0 || parent == got.path[i - 1]);
        }
        if (right) return testing::AssertionSuccess();
        return testing::AssertionFailure() << time
                                           << testing::PrintToString(std::vector{
                                                  tree.count, tree.cost, tree.parent, tree.length});
    }
};

CookieSearch random_feast(std::vector<std::int64_t> parent, std::mt19937& random) {
    const auto column = [&](std::uint64_t bound) {
        std::vector<std::int64_t> values(parent.size());
        for (std::int64_t& value : values) value = static_cast<std::int64_t>(random() % bound);
        return values;
    };
    const std::uint64_t costs = 2 + random() % 20;
    cookies::Tree<> tree{column(2 + random() % 9), column(costs), {}, column(1 + random() % 4)};
    tree.parent = std::move(parent);
    return {tree, static_cast<std::int64_t>(random() % (12 * costs))};
}

TEST(Cookies, ValueAndPathMatchASearchOfEverySmallTree) {
    std::mt19937 random(6);
    for (std::int64_t n = 1, shapes = 1; n <= 8; shapes *= n++) {
        for (std::int64_t shape = 0; shape < shapes; ++shape) {
            std::vector<std::int64_t> parent{0};
            for (std::int64_t v = 1, code = shape; v < n; code /= v++) parent.push_back(code % v);
            for (int test = 0; test < 4; ++test)
                ASSERT_TRUE(random_feast(parent, random).confirms());
        }
    }
}

TEST(Cookies, ValueAndPathMatchASearchOfBushyTreesNumberedInAnyOrder) {
    std::mt19937 random(7);
    for (int test = 0; test < 3000; ++test) {
        std::vector<std::size_t> name(10 + random() % 50);
        std::iota(name.begin(), name.end(), 0);
        std::shuffle(name.begin() + 1, name.end(), random);
        std::vector<std::int64_t> parent(name.size());
        for (std::size_t v = 1; v < name.size();) {
            const std::size_t above = name[v - 1 - random() % std::min<std::size_t>(v, 6)];
            for (auto twins = 2 + random() % 2; twins > 0 && v < name.size(); --twins) {
                parent[name[v++]] = static_cast<std::int64_t>(above);
            }
        }
        ASSERT_TRUE(random_feast(parent, random).confirms());
    }
}

TEST(Cookies, WalksAVeryDeepTree) {
    // A complete caterpillar: Vasya must keep cutting the leaf, which holds a feast.
    constexpr std::int64_t n = 200'001;
    cookies::Tree<> tree;
    for (std::int64_t v = 0; v < n; ++v) {
        tree.count.push_back(v % 2 == 1 && v > 1 ? n : 1);
        tree.cost.push_back(1 + v);
        tree.parent.push_back(std::max<std::int64_t>(0, (v - 1) / 2 * 2));
        tree.length.push_back(0);
    }
    const cookies::Solution got = cookies::solve(tree, n * n * 2);
    EXPECT_EQ(got.eaten, 100'001U);
    EXPECT_EQ(got.path.size(), 100'001U);
}

TEST(Cookies, SurvivesTheLargestValues) {
    constexpr std::int64_t big = std::numeric_limits<std::int64_t>::max();
    const std::vector<std::int64_t> parent{0, 0, 1, 1, 0};
    const std::vector<std::int64_t> length{0, 0, 0, 0, big};
    EXPECT_EQ(
        cookies::solve({{big, big, big, big, big}, {big, 5, 3, 2, 1}, parent, length}, big).eaten,
        static_cast<std::uint64_t>(big / 3));
    EXPECT_THROW(cookies::solve({{big, 1}, {0, 0}, {0, 0}, {0, 0}}, 1), std::invalid_argument);
}

TEST(Cookies, RefusesParentsThatFormNoTree) {
    const std::vector<std::int64_t> ones(4, 1);
    EXPECT_THROW(cookies::solve({ones, ones, {0, 2, 3, 2}, ones}, 9), cookies::Cycle);
    EXPECT_THROW(cookies::solve({ones, ones, {0, 0, 2, 0}, ones}, 9), cookies::Cycle);
    EXPECT_THROW(cookies::solve({ones, ones, {0, 0, 4, 0}, ones}, 9), std::invalid_argument);
    EXPECT_THROW(cookies::solve({ones, ones, {0, 0, -1, 0}, ones}, 9), std::invalid_argument);
}

}  // namespace
}  // namespace grundy::problems
