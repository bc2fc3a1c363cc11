#include "analysis/by_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/answer_check.hpp"
#include "analysis/best_play.hpp"
#include "rules/big_integer.hpp"
#include "rules/probes.hpp"

namespace grundy::app {
namespace {

/// Follows best play until it ends; false if it comes back to an earlier situation instead.
bool follow_best_play(Rater& rater, Situation situation, const std::function<void(Step)>& visit) {
    std::set<Value> met;
    while (auto play = first_best_play(rater, situation, Pace::quickest)) {
        if (!met.insert(situation_key(situation)).second) return false;
        Situation next = situation_after(situation, *play);
        visit({std::exchange(situation, std::move(next)), std::move(*play)});
    }
    return true;
}

void add_totals(Rater& rater, Solution& solution) {
    std::array<mpz_class, 2> totals;
    follow_best_play(rater, solution.start, [&](const Step& step) {
        totals.at(static_cast<std::size_t>(step.before.mover)) +=
            to_big_integer(step.play.move.points);
    });
    solution.left_total = to_value(totals[0]);
    solution.right_total = to_value(totals[1]);
}

}  // namespace

OpenQuestion::OpenQuestion(Worker& worker, const Question& question) {
    const Settings& settings = question.settings;
    start_.mover = settings.first;
    std::vector<Game*> games;
    for (std::size_t i = 0; i < question.summands.size(); ++i) {
        const Summand& summand = question.summands[i];
        const Value parameters = summand.file.parameters_among(summand.values);
        const auto same = std::ranges::find_if(games, [&](const Game* game) {
            return game->file().name == summand.file.name && game->parameters() == parameters &&
                   !summand.file.start_sets_state;
        });
        const auto index = static_cast<std::size_t>(same - games.begin());
        if (index == games.size()) {
            games_.push_back(
                std::make_unique<Game>(worker, summand.file, parameters, settings.misere));
            games.push_back(games_.back().get());
            summands_.push_back(i);
        }
        for (Value& position : games[index]->start(summand.values)) {
            start_.parts.push_back({index, std::move(position)});
        }
    }
    rater_.emplace(Match(games, settings, start_.parts.size() != 1));
}

Situation OpenQuestion::by_summand(Situation situation) const {
    for (Part& part : situation.parts) part.game = summands_[part.game];
    return situation;
}

Solution solve_situation(Rater& rater, const Situation& situation) {
    Solution solution;
    const Rating rating = rater.rate(situation);
    solution.start = situation;
    solution.outcome = rating.outcome;
    solution.score = rating.score;
    if (!rater.match().settings.outcome_only) {
        if (rating.grundy) solution.grundy = *rating.grundy;
        if (rating.remoteness) solution.remoteness = *rating.remoteness;
    }
    solution.positions = rater.positions();
    solution.method = rater.method();
    solution.engine = rater.engine();
    solution.best = first_best_play(rater, situation, Pace::any);
    if (rater.match().scoring) add_totals(rater, solution);
    return solution;
}

namespace {

/// A draw by such moves is what comes of listing the amounts to take, in place of the positions.
void note_moves_in_place(const Match& match, const Situation& start) {
    for (std::size_t game = 0; game < match.games.size(); ++game) {
        Game& played = *match.games[game];
        for (const Probe& probe :
             probe_rules(played, positions_in(start, game), start.mover, {200, 200})) {
            const auto stays = [&](const Move& move) {
                return move.parts == std::vector{probe.position};
            };
            if (std::ranges::none_of(probe.moves, stays)) continue;
            return match.settings.note(
                fmt::format("a move leads from {} to itself; if that is no pass, mind that the "
                            "rules must give the position after each move",
                            played.file().describe(probe.position)));
        }
    }
}

Solution solve_opened(OpenQuestion& open, const Question& question) {
    Rater& rater = open.rater();
    Solution solution = solve_situation(rater, open.start());
    if (question.all_moves) {
        solution.good_moves.emplace();
        for_each_rated_play(rater, open.start(), [&](RatedPlay&& rated) {
            const bool keeps = rated.outcome == solution.outcome && rated.outcome != Outcome::loss;
            if (rater.match().scoring ? rated.best : keeps) {
                solution.good_moves->push_back(std::move(rated.play));
            }
            return true;
        });
    }
    if (question.line) {
        solution.line.emplace();
        solution.line_repeats = !follow_best_play(rater, open.start(), [&](Step step) {
            solution.line->push_back(
                {open.by_summand(std::move(step.before)), std::move(step.play)});
        });
    }
    if (solution.outcome == Outcome::draw && !rater.match().scoring) {
        note_moves_in_place(rater.match(), open.start());
    }
    solution.start = open.by_summand(open.start());
    return solution;
}

}  // namespace

Solution solve_by_search(Worker& worker, const Question& question) {
    std::optional<OpenQuestion> open(std::in_place, worker, question);
    try {
        return solve_opened(*open, question);
    } catch (const InconsistentAnswers& fault) {
        const bool may_fall_back = question.settings.engine == Engine::automatic;
        if (!may_fall_back || open->rater().engine() == Engine::python) throw;
        question.settings.report_fault(fault.what() + std::string(", and is not used"));
    }
    Question in_python = question;
    in_python.settings.engine = Engine::python;
    return solve_opened(open.emplace(worker, in_python), in_python);
}

}  // namespace grundy::app
