// Asks for proofs of claims that are written into rules files, and checks them by search.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "base/files.hpp"
#include "law/prove/prove.hpp"
#include "law/smt/smt.hpp"
#include "rules/claims_client.hpp"

namespace grundy::app {

/// `rules` is source, or the name of one of the real games. A range may lack its low end, and a
/// list has three items.
struct Statement {
    std::string name, rules, ranges, claim;
    bool misere = false;
};

inline std::string source_of(const std::string& rules) {
    if (rules.find('\n') != std::string::npos) return rules;
    return read_file(GRUNDY_TESTS_DIR "/games/" + rules + ".py");
}

inline std::vector<std::string> words_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

/// The points whose numbers are among the first `side` of their ranges.
inline std::vector<Value> first_points(const LawQuestion& question, int side) {
    std::vector<Value> found{question.fixed};
    for (const Span& span : question.spans) {
        for (Value& point : std::exchange(found, {})) {
            const auto [low, high] = span.ends(point);
            const std::int64_t first = low.value_or(-side / 2).clamped();
            const std::int64_t count = span.is_list() ? 64 : side;
            for (std::int64_t i = 0; i < count && !(high && first + i > *high); ++i) {
                const Value list = Value::tuple({first + i / 16, first + i / 4 % 4, first + i % 4});
                found.push_back(point.set(span.name, span.is_list() ? list : Value(first + i)));
            }
        }
    }
    return found;
}

/// What a right claim returns; None if there is no such value.
inline Value right_answer(ClaimKind kind, const Evaluation& truth) {
    switch (kind) {
        case ClaimKind::wins: return truth.outcome == Outcome::win;
        case ClaimKind::outcome: return to_string(truth.outcome);
        case ClaimKind::grundy: return truth.grundy ? Value(*truth.grundy) : Value();
        case ClaimKind::score: return truth.score;
    }
    return {};
}

/// Whether the file's claim, as CPython runs it, agrees with a search at the first points.
inline bool search_agrees(const LawQuestion& question, int side) {
    const Claim claim = prove::claims_in_rules(question).at(0);
    std::vector<Player> movers{Player::left};
    if (std::ranges::count(claim.arguments, "mover") > 0) movers.push_back(Player::right);
    Oracle& search = question.reference();
    for (const Value& point : first_points(question, side)) {
        for (const Player mover : movers) {
            const Evaluation truth = search.evaluate(point, {mover}).value();
            const python::ClaimSubject asked{point, {}, mover, right_answer(claim.kind, truth)};
            if (python::first_difference(*search.game(point), to_string(claim.kind), {&asked, 1})) {
                return false;
            }
        }
    }
    return true;
}

class Proving : public testing::Test {
protected:
    Proving() { setenv("GRUNDY_CACHE", (folder.path() + "/cache").c_str(), 1); }

    RulesFile file_of(const Statement& statement) {
        const std::string path = folder.path() + "/rules" + std::to_string(++files_) + ".py";
        replace_file(path, source_of(statement.rules) + "\n" + statement.claim + "\n");
        return {worker, path};
    }

    LawQuestion question_of(const Statement& statement) {
        std::vector<std::string> words = words_of(statement.ranges);
        std::vector<std::string> unbounded;
        for (std::string& word : words) {
            if (!word.ends_with("=..")) continue;
            unbounded.push_back(word.substr(0, word.size() - 3));
            word = unbounded.back() + "=0..";
        }
        Settings settings;
        settings.misere = statement.misere;
        LawQuestion question = typed_question(worker, file_of(statement), words, settings).question;
        for (Span& span : question.spans) {
            if (std::ranges::count(unbounded, span.name) > 0) span.low.reset();
            if (span.is_list()) span.length = 3;
        }
        return question;
    }

    static Law by_induction(const LawQuestion& question) {
        return smt::prove(question, {prove::claims_in_rules(question).at(0)});
    }
    Law by_induction(const Statement& statement) { return by_induction(question_of(statement)); }

    TemporaryFolder folder;
    Budget budget;
    Worker worker{budget};

private:
    int files_ = 0;
};

}  // namespace grundy::app
