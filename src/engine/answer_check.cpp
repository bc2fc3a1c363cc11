#include "engine/answer_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/big_integer.hpp"
#include "engine/check_record.hpp"

namespace grundy::app {
namespace {

/// Each move in a sum evaluates all its parts, so a longer sum is checked part by part only.
constexpr std::size_t max_checked_parts = 8;

/// The evaluations of a state's options, as far as they are known.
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

    void add(const std::optional<Evaluation>& after, const Move& move, int sign) {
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

bool outcome_follows(const Evaluation& evaluation, const Options& options,
                     const Convention& convention) {
    const Outcome best = options.any ? options.best : detail::outcome_without_a_move(convention);
    if (options.complete ? best != evaluation.outcome : best > evaluation.outcome) return false;
    if (evaluation.grundy) {
        if (options.values.contains(*evaluation.grundy)) return false;
        const auto smaller =
            std::distance(options.values.begin(), options.values.lower_bound(*evaluation.grundy));
        const bool all_known = options.complete && options.all_have_values;
        if (all_known && static_cast<Nimber>(smaller) != *evaluation.grundy) return false;
    }
    if (!evaluation.remoteness || !options.complete || !options.all_have_remoteness) return true;
    const bool hurries = options.any && evaluation.outcome == Outcome::win;
    return *evaluation.remoteness == (hurries ? options.quickest_win : options.slowest);
}

/// `probes` are those of the state's parts.
bool is_consistent(const GameSum& game_sum, const SumState& state,
                   const std::vector<const Probe*>& probes, const Answers& answers) {
    const auto raises = [](const Probe* probe) { return probe->raises; };
    const auto evaluation =
        std::ranges::any_of(probes, raises) ? std::nullopt : answers.known(state);
    if (!evaluation) return true;
    for (const Probe* probe : probes) {
        if (probe->result == Result::none) continue;
        return evaluation->outcome == outcome_for(state.mover, probe->result);
    }
    const int sign = state.mover == Player::left ? 1 : -1;
    Options options;
    mpz_class final_score;
    for (std::size_t part = 0; part < probes.size(); ++part) {
        final_score += to_big_integer(probes[part]->score);
        for (const Move& move : probes[part]->moves) {
            options.add(answers.known(state_after(state, {part, move})), move, sign);
        }
    }
    if (!game_sum.scoring) return outcome_follows(*evaluation, options, game_sum.traits.convention);
    const mpz_class score = to_big_integer(evaluation->score);
    return options.any ? score_follows(sign * score, options) : score == final_score;
}

bool has_canonical(const Game* game) { return game->file().defines("canonical"); }

bool is_untranslated(const GameSum& game_sum, EngineKind engine) {
    return engine == EngineKind::python || game_sum.is_cpp();
}

/// Rules that run as written have no translation to distrust.
ProbeEffort effort_for(const GameSum& game_sum, const Answers& answers, const CheckRecord& record) {
    ProbeEffort effort = record.effort();
    if (is_untranslated(game_sum, answers.engine)) effort = {200, 40, 0};
    if (!answers.any_position) effort.branch_steps = 0;
    if (std::ranges::any_of(game_sum.games, has_canonical) && record.is_thorough()) {
        effort.start_moves = record.effort().start_moves;
        effort.reachable_moves = 4000;
    }
    return effort;
}

Value subject_of(const GameSum& game_sum, const SumState& start, const Answers& answers) {
    const Settings& settings = game_sum.settings;
    Value subject = Value::list({answers.source, state_key(start), settings.outcome_only,
                                 static_cast<int>(settings.method), settings.threads});
    for (const Game* game : game_sum.games) subject.push_back(identity_of(*game));
    return subject;
}

void check_probes(const GameSum& game_sum, const SumState& start, const Answers& answers,
                  ProbeEffort effort) {
    std::vector<std::vector<Probe>> probes(game_sum.games.size());
    std::vector<const Probe*> of_start(start.parts.size());
    for (std::size_t game = 0; game < game_sum.games.size(); ++game) {
        probes[game] =
            probe_rules(*game_sum.games[game], positions_in(start, game), start.mover, effort);
        for (const Probe& probe : probes[game]) {
            if (start.parts.size() > max_checked_parts || probe.mover != start.mover) continue;
            for (std::size_t i = 0; i < start.parts.size(); ++i) {
                const Part& part = start.parts[i];
                if (part.game == game && part.position == probe.position) of_start[i] = &probe;
            }
        }
    }
    if (of_start.size() > 1 && std::ranges::count(of_start, nullptr) == 0 &&
        !is_consistent(game_sum, start, of_start, answers)) {
        refuse_answers(game_sum, start, answers.engine);
    }
    for (std::size_t game = 0; game < game_sum.games.size(); ++game) {
        for (const Probe& probe : probes[game]) {
            if (!probe.reachable && !answers.any_position) continue;
            const SumState alone{{{game, probe.position}}, probe.mover};
            if (is_consistent(game_sum, alone, {&probe}, answers)) continue;
            if (probe.canonical != probe.position &&
                is_consistent(game_sum, alone, {&probe}, without_remoteness(answers))) {
                throw RemotenessIsNotKept();
            }
            refuse_answers(game_sum, alone, answers.engine);
        }
    }
}

}  // namespace

Answers without_remoteness(Answers answers) {
    answers.known = [known = answers.known](const SumState& state) {
        std::optional<Evaluation> evaluation = known(state);
        if (evaluation) evaluation->remoteness.reset();
        return evaluation;
    };
    return answers;
}

void check_answer(const GameSum& game_sum, const SumState& state, const Answers& answers) {
    check_probes(game_sum, state, answers, {.start_moves = 500});
}

void check_answers(const GameSum& game_sum, const SumState& start, const Answers& answers) {
    const bool as_written = is_untranslated(game_sum, answers.engine);
    const CheckRecord record(game_sum.worker(), as_written ? "CPython's answers" : "answers",
                             subject_of(game_sum, start, answers));
    // Answers of rules that run as written are never recorded, as they may depend on more than the
    // file's text.
    if (as_written ? !record.is_thorough() && std::ranges::none_of(game_sum.games, has_canonical)
                   : record.passed_before()) {
        return;
    }
    check_probes(game_sum, start, answers, effort_for(game_sum, answers, record));
    if (!as_written && !game_sum.has_cpp()) record.record_pass();
}

void refuse_answers(const GameSum& game_sum, const SumState& state, EngineKind engine) {
    std::string positions;
    for (const Part& part : state.parts) {
        positions += (positions.empty() ? "" : " + ") + game_sum.describe(part);
        Game& game = *game_sum.games[part.game];
        if (!has_canonical(&game)) continue;
        // The search has solved the position that stands for this one from its own moves.
        const auto probes = probe_rules(game, {&part.position, 1}, state.mover, {250'000});
        if (probes.empty() || probes[0].canonical == part.position) continue;
        throw BadInput(fmt::format(
            "{}: canonical joins positions that differ: it puts ({}) in place of ({}), whose own "
            "moves give another result",
            where_defined(game, "canonical"), game.file().describe(probes[0].canonical),
            game_sum.describe(part)));
    }
    const std::string what = fmt::format("its answer for {} at {} does not follow from the moves",
                                         game_sum.games[0]->file().name, positions);
    if (!is_untranslated(game_sum, engine)) throw InconsistentAnswers(fault_report(what));
    throw InconsistentAnswers(
        "the rules must give the same moves each time that they are asked, by no chance, clock or "
        "order of a set. If they do, " +
        fault_report(what));
}

}  // namespace grundy::app
