#include "analysis/answer_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/check_record.hpp"
#include "rules/big_integer.hpp"

namespace grundy::app {
namespace {

/// Each move in a sum rates all its parts, so a longer sum is checked part by part only.
constexpr std::size_t max_checked_parts = 8;

/// The ratings of a situation's options, as far as they are known.
struct Options {
    bool any = false;
    bool complete = true;
    Outcome best = Outcome::loss;
    std::set<Nimber> values;
    bool all_have_values = true;
    std::optional<mpz_class> best_score;  ///< for the mover
    std::uint64_t quickest_win = ~std::uint64_t{0};
    std::uint64_t slowest = 0;
    bool all_have_remoteness = true;

    void add(const std::optional<Rating>& after, const Move& move, int sign) {
        any = true;
        complete &= after.has_value();
        if (!after) return;
        if (!after->score.is_none()) {
            const mpz_class score =
                sign * to_big_integer(after->score) + to_big_integer(move.points);
            if (!best_score || score > *best_score) best_score = score;
            return;
        }
        const Outcome outcome = detail::outcome_of_move(*after, move.again);
        best = std::max(best, outcome);
        all_have_values &= after->grundy.has_value();
        if (after->grundy) values.insert(*after->grundy);
        all_have_remoteness &= after->remoteness.has_value();
        if (!after->remoteness) return;
        slowest = std::max(slowest, *after->remoteness + 1);
        if (outcome == Outcome::win) quickest_win = std::min(quickest_win, *after->remoteness + 1);
    }
};

bool score_follows(const mpz_class& lead, const Options& options) {
    if (!options.best_score) return true;
    return options.complete ? *options.best_score == lead : *options.best_score <= lead;
}

bool outcome_follows(const Rating& rating, const Options& options, const Convention& convention) {
    const Outcome best = options.any ? options.best : detail::outcome_without_a_move(convention);
    if (options.complete ? best != rating.outcome : best > rating.outcome) return false;
    if (rating.grundy) {
        if (options.values.contains(*rating.grundy)) return false;
        const auto smaller =
            std::distance(options.values.begin(), options.values.lower_bound(*rating.grundy));
        const bool all_known = options.complete && options.all_have_values;
        if (all_known && static_cast<Nimber>(smaller) != *rating.grundy) return false;
    }
    if (!rating.remoteness || !options.complete || !options.all_have_remoteness) return true;
    const bool hurries = options.any && rating.outcome == Outcome::win;
    return *rating.remoteness == (hurries ? options.quickest_win : options.slowest);
}

/// `probes` are those of the situation's parts.
bool is_consistent(const Match& match, const Situation& situation,
                   const std::vector<const Probe*>& probes, const Answers& answers) {
    const auto raises = [](const Probe* probe) { return probe->raises; };
    const auto rating =
        std::ranges::any_of(probes, raises) ? std::nullopt : answers.known(situation);
    if (!rating) return true;
    for (const Probe* probe : probes) {
        if (probe->result == Result::none) continue;
        return rating->outcome == outcome_for(situation.mover, probe->result);
    }
    const int sign = situation.mover == Player::left ? 1 : -1;
    Options options;
    mpz_class final_score;
    for (std::size_t part = 0; part < probes.size(); ++part) {
        final_score += to_big_integer(probes[part]->score);
        for (const Move& move : probes[part]->moves) {
            options.add(answers.known(situation_after(situation, {part, move})), move, sign);
        }
    }
    if (!match.scoring) return outcome_follows(*rating, options, match.traits.convention);
    const mpz_class score = to_big_integer(rating->score);
    return options.any ? score_follows(sign * score, options) : score == final_score;
}

bool has_canonical(const Game* game) { return game->file().defines("canonical"); }

/// CPython's own search has no translation to distrust, and each rating is a round trip.
ProbeEffort effort_for(const Match& match, const Answers& answers, const CheckRecord& record) {
    ProbeEffort effort = record.effort();
    if (answers.engine == Engine::python) effort = {200, 40, 0};
    if (!answers.any_position) effort.branch_steps = 0;
    if (std::ranges::any_of(match.games, has_canonical) && record.is_thorough()) {
        effort.start_moves = record.effort().start_moves;
        effort.reachable_moves = 4000;
    }
    return effort;
}

Value subject_of(const Match& match, const Situation& start, const Answers& answers) {
    const Settings& settings = match.settings;
    Value subject = Value::list({answers.source, situation_key(start), settings.outcome_only,
                                 static_cast<int>(settings.method), settings.threads});
    for (const Game* game : match.games) subject.push_back(identity_of(*game));
    return subject;
}

}  // namespace

void check_answers(const Match& match, const Situation& start, const Answers& answers) {
    const bool in_python = answers.engine == Engine::python;
    const CheckRecord record(match.worker(), in_python ? "CPython's answers" : "answers",
                             subject_of(match, start, answers));
    // CPython's answers are never recorded, as they may depend on more than the file's text.
    if (in_python ? !record.is_thorough() && std::ranges::none_of(match.games, has_canonical)
                  : record.passed_before()) {
        return;
    }
    std::vector<std::vector<Probe>> probes(match.games.size());
    std::vector<const Probe*> of_start(start.parts.size());
    for (std::size_t game = 0; game < match.games.size(); ++game) {
        probes[game] = probe_rules(*match.games[game], positions_in(start, game), start.mover,
                                   effort_for(match, answers, record));
        for (const Probe& probe : probes[game]) {
            if (start.parts.size() > max_checked_parts || probe.mover != start.mover) continue;
            for (std::size_t i = 0; i < start.parts.size(); ++i) {
                const Part& part = start.parts[i];
                if (part.game == game && part.position == probe.position) of_start[i] = &probe;
            }
        }
    }
    if (of_start.size() > 1 && std::ranges::count(of_start, nullptr) == 0 &&
        !is_consistent(match, start, of_start, answers)) {
        refuse_answers(match, start, answers.engine);
    }
    for (std::size_t game = 0; game < match.games.size(); ++game) {
        for (const Probe& probe : probes[game]) {
            if (!probe.reachable && !answers.any_position) continue;
            const Situation alone{{{game, probe.position}}, probe.mover};
            if (!is_consistent(match, alone, {&probe}, answers)) {
                refuse_answers(match, alone, answers.engine);
            }
        }
    }
    if (!in_python) record.record_pass();
}

void refuse_answers(const Match& match, const Situation& situation, Engine engine) {
    std::string positions;
    for (const Part& part : situation.parts) {
        positions += (positions.empty() ? "" : " + ") + match.describe(part);
        Game& game = *match.games[part.game];
        if (!has_canonical(&game)) continue;
        // The search has solved the position that stands for this one from its own moves.
        const auto probes = probe_rules(game, {&part.position, 1}, situation.mover, {250'000});
        if (probes.empty() || probes[0].canonical == part.position) continue;
        throw BadInput(fmt::format(
            "{}: canonical joins positions that differ: it puts ({}) in place of ({}), whose own "
            "moves give another result",
            where_defined(game, "canonical"), game.file().describe(probes[0].canonical),
            match.describe(part)));
    }
    const std::string what = fmt::format("its answer for {} at {} does not follow from the moves",
                                         match.games[0]->file().name, positions);
    if (engine == Engine::native) throw InconsistentAnswers(fault_report(what));
    throw InconsistentAnswers(
        "the rules must give the same moves each time that they are asked, by no chance, clock or "
        "order of a set. If they do, " +
        fault_report(what));
}

}  // namespace grundy::app
