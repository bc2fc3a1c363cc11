#include "analysis/law_answer.hpp"

#include "analysis/heap_law.hpp"
#include "analysis/law_search.hpp"

namespace grundy::app {
namespace {

/// From Python's `(part, (parts, again, points, line, choice))`.
Play play_under_law(const Value& told) {
    const Value& move = told.at(1);
    return {static_cast<std::size_t>(told.at(0).integer()),
            {move.at(0).items(), move.at(1).boolean(), move.at(2),
             static_cast<int>(move.at(3).integer()), move.at(4)}};
}

Outcome outcome_under_law(const Value& name) {
    if (name.text() == "draw") return Outcome::draw;
    return name.text() == "win" ? Outcome::win : Outcome::loss;
}

Solution solve_by_formula(Worker& worker, const Question& question) {
    const Settings& settings = question.settings;
    Value summands = Value::list();
    for (const Summand& summand : question.summands) {
        summands.push_back(Value::tuple({summand.file.name, summand.values}));
    }
    const Value answer = worker.call(
        "law.solving:run", {summands, law_settings(worker.budget(), settings), question.all_moves});
    if (const Value* conjecture = answer.find("conjecture")) {
        throw OnlyAGuess(
            "a law was guessed but not proved; --trust-guess would answer from it, and --method "
            "search would search\n" +
            conjecture->text());
    }

    Solution solution;
    solution.start.mover = settings.first;
    for (const Value& part : answer.at("parts").items()) {
        solution.start.parts.push_back(
            {static_cast<std::size_t>(part.at(0).integer()), part.at(1)});
    }
    solution.outcome = outcome_under_law(answer.at("outcome"));
    solution.grundy = answer.at("grundy");
    solution.score = answer.at("score");
    solution.method = answer.at("proved").boolean() ? Method::law : Method::guess;
    solution.law = answer.at("law").text();
    if (!answer.at("best").is_none()) solution.best = play_under_law(answer.at("best"));
    if (const Value& moves = answer.at("moves"); !moves.is_none()) {
        solution.good_moves.emplace();
        for (const Value& move : moves.items()) {
            solution.good_moves->push_back(play_under_law(move));
        }
    } else if (question.all_moves) {
        settings.note("the moves are too many to list, or the law does not rate them all");
    }
    if (question.line) settings.note("--line needs a search; a law gives only one move");
    return solution;
}

}  // namespace

Solution solve_by_law(Budget& budget, const Question& question) {
    Worker worker(budget);
    if (auto solution = solve_by_period(worker, question)) return std::move(*solution);
    return solve_by_formula(worker, question);
}

}  // namespace grundy::app
