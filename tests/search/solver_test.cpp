#include "grundy/search/solver.hpp"

#include <gtest/gtest.h>

#include <string>

#include "grundy/search/alpha_beta.hpp"
#include "random_games.hpp"

namespace {

using namespace random_games;
using grundy::Convention;
using grundy::Solver;

struct Impartial {
    using Position = int;
    const Table* table;
    void for_each_option(int position, auto&& visit) const {
        table->visit_all(position, Player::left, visit);
    }
};

struct ImpartialWithResult : Impartial {
    [[nodiscard]] Result result(int position) const { return table->results[position]; }
};

struct Sided {
    using Position = int;
    const Table* table;
    void for_each_option(int position, Player mover, auto&& visit) const {
        table->visit_all(position, mover, visit);
    }
};

struct SidedWithResult : Sided {
    [[nodiscard]] Result result(int position) const { return table->results[position]; }
};

struct SidedWithScore : Sided {
    [[nodiscard]] int score(int position) const { return table->scores[position]; }
};

std::vector<int> random_parts(std::mt19937& random, int size, bool several) {
    std::vector<int> parts(several ? random() % 4 : 1);
    for (int& part : parts) part = static_cast<int>(random() % size);
    return parts;
}

/// Asks one solver several questions, as its memo must stay right from one to the next.
template <class Game>
void compare_outcomes(std::mt19937& random, const Features& features, Convention convention) {
    const int size = features.splits ? 6 : 9;
    const Table table = random_table(random, size, features);
    Game game{};
    game.table = &table;
    Solver solver(game, convention);
    for (int question = 0; question < 5; ++question) {
        const std::vector<int> parts = random_parts(random, size, features.splits);
        const State start{{parts.begin(), parts.end()}, static_cast<Player>(random() % 2)};
        const NaiveOutcomes naive(table, start, convention);
        if (naive.conflict) return;
        const auto solved = solver.solve_sum(parts, start.mover);
        ASSERT_EQ(solved.outcome, naive.outcome(start));
        if (!features.splits) {
            ASSERT_EQ(solved.remoteness, naive.remoteness(start));
        }
        if (solved.grundy) {
            std::map<State, int> memo;
            ASSERT_EQ(*solved.grundy, naive_grundy(table, start, memo));
        }
        const bool ended = std::ranges::any_of(
            parts, [&](int part) { return table.results[part] != Result::none; });
        ASSERT_EQ(solved.best.has_value(), !ended && !moves(table, start).empty());
        if (!solved.best) continue;
        const State next =
            after(start, parts[solved.best->part], solved.best->parts, solved.best->again);
        const Outcome then = naive.outcome(next);
        ASSERT_EQ(solved.best->again ? then : grundy::reversed(then), solved.outcome);
    }
}

TEST(Solver, MatchesBoundedPlayOnRandomGamesOfEveryKind) {
    std::mt19937 random(1);
    const std::vector<std::vector<Result>> results{
        {},
        {Result::loss},
        {Result::loss, Result::win},
        {Result::win, Result::draw, Result::left, Result::right}};
    for (int round = 0; round < 6000; ++round) {
        SCOPED_TRACE(round);
        const auto sometimes = [&](unsigned one_in) { return random() % one_in == 0; };
        const Features features{sometimes(3), sometimes(2), sometimes(2),
                                sometimes(4), false,        results[random() % 4]};
        Convention convention{sometimes(4)};
        if (sometimes(3)) convention.endless = static_cast<Player>(random() % 2);
        if (features.partizan) {
            compare_outcomes<SidedWithResult>(random, features, convention);
        } else if (features.results.empty()) {
            compare_outcomes<Impartial>(random, features, convention);
        } else {
            compare_outcomes<ImpartialWithResult>(random, features, convention);
        }
        if (HasFatalFailure()) return;
    }
}

TEST(Solver, BestMovesAmongCyclesReachTheEnd) {
    // From 2, the first winning move goes to 3, whose only move comes back.
    const std::vector<std::vector<int>> next{{}, {0}, {3, 0}, {2}};
    Solver solver(grundy::rules<int>([&](int position, auto&& visit) {
        for (const int option : next[position]) visit(option);
    }));
    EXPECT_EQ(solver.outcome(3), Outcome::loss);
    EXPECT_EQ(solver.solve(2).best.value().parts, std::vector{0});
    EXPECT_THROW(solver.grundy(2), grundy::UnsolvableGame);
    EXPECT_EQ(solver.grundy(1), 1U);
}

TEST(Search, PruningKeepsEveryOutcome) {
    std::mt19937 random(2);
    for (int round = 0; round < 1000; ++round) {
        const Table table = random_table(
            random, 10, {true, round % 2 == 0, false, true, false, {Result::draw, Result::win}});
        const Convention convention{round % 3 == 0,
                                    round % 5 == 0 ? std::optional(Player::right) : std::nullopt};
        grundy::Budget budget;
        grundy::detail::GameGraph graph(SidedWithResult{{&table}});
        grundy::detail::Search search(graph, budget, {true, false, true, true, convention}, true);
        for (const int position : {5, 9, 7}) {
            const State start{{position}, Player::left};
            const std::array parts{graph.intern(position)};
            ASSERT_EQ(search.evaluate(parts, Player::left).outcome,
                      NaiveOutcomes(table, start, convention).outcome(start))
                << round;
        }
    }
}

TEST(Search, EvaluationsDependNeitherOnEarlierQuestionsNorOnNumbering) {
    std::mt19937 random(4);
    for (int round = 0; round < 600; ++round) {
        const Table table = random_table(random, 6, {false, true, false, round % 4 < 2, false});
        const bool sums = round % 2 == 0;
        const grundy::detail::Traits traits{true, sums, true, true, {round % 3 == 0}};
        const auto evaluate = [&](auto& graph, auto& search, int one, int other) {
            std::vector parts{graph.intern(one)};
            if (sums) parts.push_back(graph.intern(other));
            const auto evaluation = search.evaluate(parts, Player::left);
            return std::tuple(evaluation.outcome, evaluation.must_progress, evaluation.distance);
        };
        grundy::Budget budget;
        grundy::detail::GameGraph graph(SidedWithResult{{&table}});
        grundy::detail::Search search(graph, budget, traits, true);
        for (int question = 0; question < 8; ++question) {
            const auto one = static_cast<int>(random() % 6);
            const auto other = static_cast<int>(random() % 6);
            grundy::detail::GameGraph fresh_graph(SidedWithResult{{&table}});
            grundy::detail::Search fresh(fresh_graph, budget, traits, true);
            ASSERT_EQ(evaluate(graph, search, one, other), evaluate(fresh_graph, fresh, one, other))
                << round;
        }
    }
}

TEST(Solver, ScoresMatchMinimax) {
    std::mt19937 random(3);
    for (int round = 0; round < 600; ++round) {
        const Table table =
            random_table(random, 6, {round % 2 == 0, false, round % 3 == 0, true, true});
        Solver solver(SidedWithScore{{&table}});
        const std::vector<int> parts = random_parts(random, 6, round % 4 == 0);
        const State start{{parts.begin(), parts.end()}, static_cast<Player>(random() % 2)};
        std::map<State, int> memo;
        const auto scored = solver.score_sum(parts, start.mover);
        ASSERT_EQ(scored.score, naive_score(table, start, memo)) << round;
        ASSERT_EQ(scored.best.has_value(), !moves(table, start).empty());
        if (!scored.best) continue;
        const auto& move = *scored.best;
        const int rest =
            naive_score(table, after(start, parts[move.part], move.parts, move.again), memo);
        ASSERT_EQ(rest + (start.mover == Player::left ? move.points : -move.points), scored.score);
    }
}

TEST(AlphaBeta, MatchesMinimaxAndVisitsLess) {
    std::mt19937 random(4);
    std::size_t pruned = 0;
    std::size_t whole = 0;
    for (int round = 0; round < 500; ++round) {
        const Table table = random_table(random, 60, {true, false, false, true, true});
        grundy::Budget budget;
        grundy::detail::GameGraph graph(SidedWithScore{{&table}});
        graph.scoring = true;
        grundy::detail::AlphaBeta search({graph, nullptr, std::identity()}, budget);
        std::map<State, int> memo;
        for (const int position : {59, 58, 30, 57}) {
            const State start{{position}, static_cast<Player>(random() % 2)};
            ASSERT_EQ(search.solve(graph.intern(position), start.mover),
                      naive_score(table, start, memo));
        }
        pruned += search.positions();
        whole += memo.size();
    }
    EXPECT_LT(pruned, whole);
}

TEST(Solver, RefusesWhatItCannotSolve) {
    Solver cycle(grundy::rules<int>([](int n, auto&& visit) { visit(grundy::gain(1, 1 - n)); }));
    EXPECT_THROW(cycle.score(0), grundy::UnsolvableGame);
    EXPECT_THROW(cycle.solve(0), grundy::UnsolvableGame);

    Solver rich(grundy::rules<int>([](int n, auto&& visit) {
        if (n > 0) visit(grundy::gain(INT64_MAX, grundy::again(n - 1)));
    }));
    EXPECT_EQ(rich.score(1).score, INT64_MAX);
    EXPECT_THROW(rich.score(2), std::overflow_error);

    Table table;
    table.edges.resize(3);
    table.edges[2][0] = {{{0, 1}}};
    table.results = {Result::win, Result::loss, Result::none};
    EXPECT_THROW(Solver(ImpartialWithResult{{&table}}).solve(2), grundy::UnsolvableGame);
}

TEST(Solver, AnInfiniteGameEndsAtTheBudgetAndLeavesTheSolverUsable) {
    grundy::Budget budget;
    budget.limit_positions(10'000);
    const auto grow = [](long n, auto&& visit) {
        if (n != 0) visit(n + 1);
    };
    Solver solver(grundy::rules<long>(grow), {}, &budget);
    EXPECT_THROW(solver.grundy(1), grundy::LimitReached);
    EXPECT_EQ(solver.grundy(-3), 1U);
}

TEST(Solver, DepthIsNotStackDepth) {
    const auto countdown = grundy::rules<int>([](int n, auto&& visit) {
        if (n > 0) visit(n - 1);
    });
    EXPECT_EQ(Solver(countdown).solve(300'001).remoteness, 300'001U);
    EXPECT_EQ(Solver(countdown, {.misere = true}).outcome(300'001), Outcome::loss);
}

/// Sums the nodes that each reaches directly, over a walk that may keep few options.
struct SumOfOptions {
    std::vector<std::uint64_t> values = std::vector<std::uint64_t>(200);
    std::vector<grundy::detail::Mark> marks = std::vector<grundy::detail::Mark>(200);

    [[nodiscard]] grundy::detail::Mark mark(unsigned node) const { return marks[node]; }
    bool open(unsigned node) {
        marks[node] = grundy::detail::Mark::open;
        return true;
    }
    static void expand(unsigned node, grundy::detail::OptionWords& words) {
        for (unsigned step = 1; step <= node; step += 1 + node % 7) words.push_back(node - step);
    }
    static unsigned child(unsigned, const grundy::detail::Option&, unsigned part) { return part; }
    static bool settles(unsigned, const grundy::detail::Option&) { return false; }
    void finish(unsigned node, std::span<const std::uint32_t> words) {
        values[node] = 1;
        for (const unsigned option : words) values[node] += values[option];
        marks[node] = grundy::detail::Mark::done;
    }
    static void abandon(unsigned, bool) {}
};

TEST(Walk, DroppingOptionsChangesNothing) {
    SumOfOptions expected;
    for (unsigned node = 0; node < 200; ++node) {
        grundy::detail::OptionWords words;
        SumOfOptions::expand(node, words);
        expected.finish(node, words);
    }
    for (const std::size_t kept : {0, 50, 1000}) {
        grundy::Budget budget;
        SumOfOptions walked;
        ASSERT_TRUE(grundy::detail::Walk(budget, kept).run(199, walked));
        EXPECT_EQ(walked.values, expected.values);
    }
}

struct TwoHeaps {
    int a;
    int b;
    auto operator<=>(const TwoHeaps&) const = default;  // NOLINT(modernize-use-nullptr)
};

TEST(Solver, TakesStructsTuplesContainersAndStringsAsPositions) {
    Solver structs(grundy::rules<TwoHeaps>([](TwoHeaps p, auto&& visit) {
        for (int left = 0; left < p.a; ++left) visit(TwoHeaps{left, p.b});
        for (int left = 0; left < p.b; ++left) visit({p.a, left});
    }));
    EXPECT_EQ(structs.grundy({5, 3}), 5U ^ 3U);

    using Nested = std::pair<std::vector<int>, std::string>;
    Solver nested(grundy::rules<Nested>([](const Nested& p, auto&& visit) {
        for (std::size_t i = 0; i < p.first.size(); ++i) {
            for (Nested next = p; next.first[i]-- > 0;) visit(next);
        }
        for (std::size_t i = 0; i < p.second.size(); ++i)
            visit(Nested{p.first, p.second.substr(0, i)});
    }));
    EXPECT_EQ(nested.grundy({{1, 4}, "abc"}), 1U ^ 4U ^ 3U);
}

TEST(Solver, KaylesHasItsPublishedValues) {  // OEIS A002186
    Solver kayles(grundy::rules<int>([](int n, auto&& visit) {
        for (const int hit : {1, 2}) {
            for (int left = 0; left + hit <= n; ++left) visit(grundy::split(left, n - hit - left));
        }
    }));
    const std::vector<grundy::Nimber> values{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4};
    for (std::size_t n = 0; n < values.size(); ++n)
        EXPECT_EQ(kayles.grundy(static_cast<int>(n)), values[n]);
}

TEST(Mex, MatchesTheDefinitionOnEverySmallSet) {
    for (unsigned set = 0; set < (1U << 10); ++set) {
        std::vector<grundy::Nimber> options;
        for (unsigned value = 0; value < 10; ++value) {
            if (((set >> value) & 1U) != 0) options.push_back(value);
        }
        ASSERT_EQ(grundy::mex(options), std::countr_one(set));
    }
}

}  // namespace
