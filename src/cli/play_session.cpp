#include "cli/play_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/big_integer.hpp"
#include "cli/typed_move.hpp"
#include "report/solution.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_numbered = 30;
constexpr std::size_t max_scanned = 2'000'000;

constexpr const char* play_help =
    "Type a move's number, or the move itself as name=value words; or hint, why, undo, moves, "
    "quit.\n";

std::string trimmed_line(const std::string& line) {
    const std::size_t begin = line.find_first_not_of(" \t\r");
    return begin == std::string::npos
               ? ""
               : line.substr(begin, line.find_last_not_of(" \t\r") - begin + 1);
}

}  // namespace

PlaySession::PlaySession(Run& run, EngineChain& engines, SumState start, std::array<bool, 2> human)
    : run_(run), engines_(engines), human_(human), turns_{{std::move(start)}} {}

void PlaySession::play() {
    engines_.evaluate(now());  // so that a game out of reach fails before it begins
    if (human_[0] != human_[1]) {
        run_.print(
            fmt::format("You are {}. ", player_name(human_[0] ? Player::left : Player::right)));
    }
    if (human_[0] || human_[1]) run_.print(play_help);
    std::set<Value> met;  // since the user last moved
    while (true) {
        const auto best = first_best_play(engines_, now(), Pace::quickest);
        if (!best) return announce_end();
        if (is_human(turns_.back())) {
            met.clear();
            if (!take_turn()) return;
        } else if (met.insert(state_key(now())).second) {
            run_.print(
                fmt::format("{} plays {}\n", player_name(now().mover), describe(now(), *best)));
            make(*best);
        } else {
            return run_.print("This position came before, so play goes on for ever. " +
                              prospect(now()));
        }
    }
}

bool PlaySession::is_human(const Turn& turn) const {
    return human_.at(static_cast<std::size_t>(turn.state.mover));
}

std::string PlaySession::describe(const SumState& before, const Play& play) const {
    return describe_play(engines_.game_sum().games[before.parts[play.part].game]->file(), before,
                         play);
}

std::string PlaySession::prospect(const SumState& state) const {
    const Evaluation evaluation = engines_.evaluate(state);
    if (!evaluation.score.is_none()) {
        return fmt::format("Best play from here adds {} to Left's lead.\n",
                           to_python(evaluation.score));
    }
    if (evaluation.outcome == Outcome::draw) return "With best play it is a draw.\n";
    const Player winner = evaluation.outcome == Outcome::win ? state.mover : opponent(state.mover);
    return fmt::format(
        "With best play {} wins{}.\n", player_name(winner),
        evaluation.remoteness ? fmt::format(" within {} moves", *evaluation.remoteness) : "");
}

void PlaySession::show_position() {
    const GameSum& game_sum = engines_.game_sum();
    std::string text = "\n";
    for (const Part& part : now().parts) {
        if (const auto drawing = game_sum.games[part.game]->show(part.position))
            text += *drawing + "\n\n";
    }
    text += "Position: " + describe_state(game_sum, now()) + "\n";
    if (const auto& points = turns_.back().points; points[0] != Value(0) || points[1] != Value(0)) {
        text +=
            fmt::format("Points: Left {}, Right {}\n", to_python(points[0]), to_python(points[1]));
    }
    run_.print(text);
}

void PlaySession::offer_moves() {
    offered_.clear();
    for_each_play(engines_.game_sum(), now(), [&](Play&& play) {
        offered_.push_back(std::move(play));
        return offered_.size() <= max_numbered;
    });
    if (offered_.size() <= max_numbered) return list_offered();
    std::string text = "There are many moves, so type one as name=value words. The first are:\n";
    for (std::size_t i = 0; i < 3; ++i) text += "      " + describe(now(), offered_[i]) + "\n";
    if (now().parts.size() > 1) text += "Add part=2, say, to choose the part.\n";
    offered_.clear();
    run_.print(text);
}

void PlaySession::list_offered() {
    std::string text;
    for (std::size_t i = 0; i < offered_.size(); ++i)
        text += fmt::format("{:4}. {}\n", i + 1, describe(now(), offered_[i]));
    run_.print(text);
}

bool PlaySession::take_turn() {
    show_position();
    run_.print(fmt::format("{} to move:\n", player_name(now().mover)));
    offer_moves();
    while (const auto line = prompt_.read_line()) {
        const std::string typed = trimmed_line(*line);
        if (typed == "quit" || typed == "q" || typed == "exit") return false;
        if (typed == "hint" || typed == "h") {
            const Play best = first_best_play(engines_, now(), Pace::quickest).value();
            run_.print("Hint: " + describe(now(), best) + "\n" + prospect(now()));
        } else if (typed == "why" || typed == "w") {
            explain();
        } else if (typed == "moves") {
            offer_moves();
        } else if (typed.empty() || typed == "help" || typed == "?") {
            run_.print(play_help);
        } else if (typed == "undo" || typed == "u" ? undo() : try_move(typed)) {
            return true;
        }
    }
    return false;
}

bool PlaySession::try_move(const std::string& typed) {
    for (std::size_t i = 0; i < offered_.size(); ++i) {
        if (typed != std::to_string(i + 1)) continue;
        make(offered_[i]);
        return true;
    }
    // Beside a numbered list, a plain number can only mean a line of it.
    const bool stray_number =
        !offered_.empty() && typed.find_first_not_of("0123456789") == std::string::npos;
    const TypedMove wanted(typed);
    std::vector<Play> found;
    std::set<Value> results;
    std::size_t scanned = 0;
    for_each_play(engines_.game_sum(), now(), [&](Play&& play) {
        const RulesFile& file = engines_.game_sum().games[now().parts[play.part].game]->file();
        if (!stray_number && wanted.matches(file, play) &&
            results.insert(Value::tuple({state_key(state_after(now(), play)), play.move.points}))
                .second) {
            found.push_back(std::move(play));
        }
        return found.size() < max_numbered && ++scanned < max_scanned;
    });
    if (found.size() == 1) {
        make(found[0]);
        return true;
    }
    if (!found.empty()) {
        run_.print("That fits several moves. Choose one, or say more:\n");
        offered_ = std::move(found);
        list_offered();
    } else if (scanned == max_scanned) {
        run_.print(
            fmt::format("'{}' is not among the first {} moves. Try again.\n", typed, scanned));
    } else {
        run_.print(fmt::format("'{}' is not a legal move. Try again, or type help.\n", typed));
    }
    return false;
}

bool PlaySession::undo() {
    const auto own = std::find_if(turns_.rbegin() + 1, turns_.rend(),
                                  [&](const Turn& turn) { return is_human(turn); });
    if (own == turns_.rend()) {
        run_.print("There is nothing to undo.\n");
        return false;
    }
    turns_.erase(own.base(), turns_.end());
    return true;
}

void PlaySession::explain() {
    std::string text = prospect(now());
    if (const auto value = engines_.evaluate(now()).grundy) {
        std::string parts;
        for (const Part& part : now().parts) {
            parts += fmt::format("{}{}", parts.empty() ? "" : " xor ",
                                 engines_.evaluate({{part}, now().mover}).grundy.value_or(0));
        }
        text += fmt::format("The Grundy value is {}{}; a move wins if it leaves 0.\n",
                            now().parts.size() > 1 ? parts + " = " : "", *value);
    }
    std::size_t shown = 0;
    for_each_evaluated_play(engines_, now(), [&](EvaluatedPlay&& evaluated) {
        constexpr std::array verbs{"loses", "draws", "wins"};
        std::string worth = verbs.at(static_cast<std::size_t>(evaluated.outcome));
        if (evaluated.after.grundy)
            worth += fmt::format(", leaving value {}", *evaluated.after.grundy);
        if (!evaluated.after.score.is_none())
            worth = fmt::format("then {}{}", to_python(evaluated.after.score),
                                evaluated.best ? ", best" : "");
        text += ++shown > max_numbered
                    ? "  ...\n"
                    : fmt::format("  {}: {}\n", describe(now(), evaluated.play), worth);
        return shown <= max_numbered;
    });
    run_.print(text);
}

void PlaySession::make(const Play& play) {
    Turn next{state_after(now(), play), turns_.back().points};
    Value& points = next.points.at(static_cast<std::size_t>(now().mover));
    points = to_value(to_big_integer(points) + to_big_integer(play.move.points));
    turns_.push_back(std::move(next));
}

void PlaySession::announce_end() {
    show_position();
    const Evaluation evaluation = engines_.evaluate(now());
    if (!evaluation.score.is_none()) {
        const auto& points = turns_.back().points;
        const mpz_class score = to_big_integer(points[0]) - to_big_integer(points[1]) +
                                to_big_integer(evaluation.score);
        return run_.print("The game is over. The score, Left minus Right, is " + score.get_str() +
                          ".\n");
    }
    if (evaluation.outcome == Outcome::draw) return run_.print("The game is a draw.\n");
    const Player winner = evaluation.outcome == Outcome::win ? now().mover : opponent(now().mover);
    const char* you = human_.at(static_cast<std::size_t>(winner)) ? " You win." : " You lose.";
    run_.print(fmt::format("{} wins.{}\n", player_name(winner), human_[0] != human_[1] ? you : ""));
}

}  // namespace grundy::app
