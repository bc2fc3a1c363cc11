// Induction proves true laws, and its witnesses are best moves.
#include <algorithm>

#include "true_laws.hpp"

namespace grundy::app {
namespace {

using Induction = Proving;

bool is_legal(Game& game, const Value& position, const std::vector<Value>& parts) {
    bool found = false;
    game.for_each_move(position, Player::left, [&](Move&& move) {
        found = found || move.parts == parts;
        return true;
    });
    return found;
}

/// Returns how many moves it checked.
int expect_best_moves(const LawQuestion& question, const Law& law, const Value& point) {
    Oracle& search = question.reference();
    const std::shared_ptr<Game> game = search.game(point);
    const Value start = game->start(point).at(0);
    const Value parameters = merged(question.rules().parameters, game->parameters());
    const Evaluation truth = search.evaluate(point, {}).value();
    const auto after_move_to = [&](std::int64_t value) {
        const auto parts = law.strategy->move_to(start, Player::left, value, parameters).value();
        EXPECT_TRUE(is_legal(*game, start, parts)) << to_python(point);
        return search.evaluate_sum(point, parts, {Player::right});
    };
    if (law.claim.kind == ClaimKind::grundy) {
        const int count = static_cast<int>(truth.grundy.value());
        for (int value = 0; value < count; ++value) {
            EXPECT_EQ(after_move_to(value).grundy, Nimber(value)) << to_python(point);
        }
        return count;
    }
    if (truth.outcome == Outcome::loss || game->result(start) != Result::none) return 0;
    EXPECT_EQ(after_move_to(0).outcome, reversed(truth.outcome)) << to_python(point);
    return 1;
}

TEST_F(Induction, ProvesTrueLawsAndGivesBestMoves) {
    for (const Statement& statement : true_laws()) {
        SCOPED_TRACE(statement.name);
        const LawQuestion question = question_of(statement);
        const Law law = by_induction(question);
        EXPECT_TRUE(law.proved) << law.account;
        EXPECT_TRUE(search_agrees(question, question.spans.size() < 4 ? 6 : 4));
        if (!law.proved || question.rules().scoring || question.rules().extra_turns) continue;
        ASSERT_NE(law.strategy, nullptr);
        int moves = 0;
        for (const Value& point : first_points(question, question.spans.size() < 4 ? 5 : 4)) {
            moves += expect_best_moves(question, law, point);
        }
        EXPECT_GT(moves, 0);
    }
}

TEST_F(Induction, ASavedStrategyPlaysAtAnySize) {
    const Law law = by_induction(true_laws().at(0));
    ASSERT_TRUE(law.proved);
    TermWriter writer;
    Value saved = law.strategy->saved(writer);
    const TermReader reader(writer.with_table(std::move(saved)));
    const Integer round = Integer(1) << 100;
    const auto parts = smt::restore_strategy(reader, reader.content())
                           ->move_to(Value::tuple({(round + 6).value()}), Player::left, 2,
                                     Value::dict().set("m", 7));
    EXPECT_EQ(parts, std::vector<Value>(1, Value::tuple({(round + 2).value()})));
}

TEST_F(Induction, CopesWithNestedRemainders) {
    for (const char* ranges :
         {"n=1.. m=1.. k=1..", "n=1.. m=10 k=20", "n=1.. m=1000000000 k=1000000000"}) {
        const Law law = by_induction({"", "bash_plus", ranges, bash_plus_law});
        EXPECT_TRUE(law.proved) << ranges << ": " << law.account;
    }
}

TEST_F(Induction, KnowsMiserePlay) {
    const std::string one_loses = "def claim_wins(n): return n % (m + 1) != 1";
    const std::string zero_loses = "def claim_wins(n): return n % (m + 1) != 0";
    EXPECT_TRUE(by_induction({"", "bash", "n=0.. m=1..", one_loses, true}).proved);
    EXPECT_FALSE(by_induction({"", "bash", "n=1.. m=1..", zero_loses, true}).proved);
    EXPECT_FALSE(by_induction({"", "bash", "n=0.. m=1..", one_loses}).proved);
}

TEST_F(Induction, GivesEndlessPlayToTheNamedPlayer) {
    const std::string moves = "def left_moves(n):\n yield n + 1\ndef right_moves(n):\n yield n + 1";
    const std::vector<std::pair<std::string, std::string>> claims{
        {"", "def claim_outcome(n): return 'draw'"},
        {"endless = 'left'\n", "def claim_wins(n, mover): return mover == 'left'"},
        {"endless = 'right'\n", "def claim_wins(n, mover): return mover == 'right'"},
    };
    for (const auto& own : claims) {
        for (const auto& other : claims) {
            EXPECT_EQ(by_induction({"", own.first + moves, "n=0..", other.second}).proved,
                      own == other)
                << own.first << other.second;
        }
    }
}

TEST_F(Induction, AFailingSolverProvesNothing) {
    const auto answering = [](const std::string& text) {
        return "while read x; do case $x in *echo*) printf '" + text +
               "\\nend-of-answer\\n';; esac; done";
    };
    const std::vector<std::pair<std::string, std::string>> scripts{
        {"", "cannot be run"},
        {"kill -SEGV $$", "stopped without an answer"},
        {"echo unsat", "stopped without an answer"},
        {answering("{}"), "makes no sense"},
        {answering("(:rlimit 0) unknown (:rlimit 1)"), "Not proved"},
        {answering("(error) (:rlimit 0) unsat (:rlimit 1)"), "reported"},
    };
    const LawQuestion question = question_of(true_laws().at(0));
    const std::string program = folder.path() + "/z3";
    setenv("GRUNDY_Z3", program.c_str(), 1);
    for (const auto& [script, reason] : scripts) {
        if (!script.empty()) {
            replace_file(program, "#!/bin/sh\n" + script + "\n");
            chmod(program.c_str(), 0700);
        }
        const Law law = by_induction(question);
        EXPECT_FALSE(law.proved) << script;
        EXPECT_NE(law.account.find(reason), std::string::npos) << law.account;
    }
    unsetenv("GRUNDY_Z3");
}

}  // namespace
}  // namespace grundy::app
