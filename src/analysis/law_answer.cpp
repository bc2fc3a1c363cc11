#include "analysis/law_answer.hpp"

#include "analysis/heap_law.hpp"
#include "analysis/law_search.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {
namespace {

Solution solve_by_formula(Worker& worker, const Question& question) {
    const Settings& settings = question.settings;
    std::vector<std::pair<std::string, Value>> summands;
    summands.reserve(question.summands.size());
    for (const Summand& summand : question.summands)
        summands.emplace_back(summand.file.name, summand.values);
    python::LawAnswer answer = python::solve_by_law(
        worker, summands, law_settings(worker.budget(), settings), question.all_moves);
    if (answer.conjecture) {
        throw OnlyAGuess(
            "a law was guessed but not proved; --trust-guess would answer from it, and --method "
            "search would search\n" +
            *answer.conjecture);
    }

    Solution solution;
    solution.start.mover = settings.first;
    for (auto& [summand, position] : answer.parts)
        solution.start.parts.push_back({summand, std::move(position)});
    solution.outcome = answer.outcome;
    solution.grundy = std::move(answer.grundy);
    solution.score = std::move(answer.score);
    solution.method = answer.proved ? Method::law : Method::guess;
    solution.law = std::move(answer.law);
    if (answer.best) solution.best = Play{answer.best->part, std::move(answer.best->move)};
    if (answer.good_moves) {
        solution.good_moves.emplace();
        for (auto& [part, move] : *answer.good_moves)
            solution.good_moves->push_back({part, std::move(move)});
    } else if (question.all_moves) {
        settings.note("the moves are too many to list, or the law does not cover them all");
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
