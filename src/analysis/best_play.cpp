#include "analysis/best_play.hpp"

#include <algorithm>

#include "analysis/answer_check.hpp"
#include "rules/big_integer.hpp"

namespace grundy::app {
namespace {

/// Visits the moves in one part; false if `visit` stopped it.
bool for_each_play_in(const Match& match, const Situation& situation, std::size_t index,
                      const std::function<bool(Play&&)>& visit) {
    const Part& part = situation.parts[index];
    bool go_on = true;
    match.games[part.game]->for_each_move(part.position, situation.mover, [&](Move&& move) {
        return go_on = visit({index, std::move(move)});
    });
    return go_on;
}

/// Rates moves from one situation. Where Grundy values add, only the part that moved is rated
/// again, so that a sum of many parts costs no more for each move than a single game.
class PlayRater {
public:
    PlayRater(Rater& rater, const Situation& situation)
        : rater_(rater), situation_(situation), before_(rater.rate(situation)) {
        if (before_.must_progress) rater.anchor(situation);
    }

    [[nodiscard]] const Rating& before() const { return before_; }
    [[nodiscard]] bool adds() const { return before_.grundy && rater_.match().traits.sums; }

    Nimber value_of_part(std::size_t index) {
        if (index != valued_part_) {
            part_value_ = rater_.rate({{situation_.parts[index]}, situation_.mover}).grundy.value();
            valued_part_ = index;
        }
        return part_value_;
    }

    RatedPlay rate(Play play, Pace pace) {
        RatedPlay rated{std::move(play), {}};
        rated.after = rate_after(rated.play);
        const Move& move = rated.play.move;
        if (before_.score.is_none()) {
            rated.outcome = detail::outcome_of_move(rated.after, move.again);
            rated.best = detail::is_best_move(before_, rated.after, move.again, pace);
            return rated;
        }
        const int sign = situation_.mover == Player::left ? 1 : -1;
        const mpz_class score =
            to_big_integer(rated.after.score) + sign * to_big_integer(move.points);
        rated.outcome = static_cast<Outcome>(sign * sgn(score) + 1);
        rated.best = score == to_big_integer(before_.score);
        return rated;
    }

private:
    Rating rate_after(const Play& play) {
        if (!adds()) return rater_.rate(situation_after(situation_, play));
        const Situation alone{{situation_.parts[play.part]}, situation_.mover};
        const Nimber value = rater_.rate(situation_after(alone, {0, play.move})).grundy.value();
        return detail::rating_of_nimber(*before_.grundy ^ value_of_part(play.part) ^ value);
    }

    Rater& rater_;
    const Situation& situation_;
    Rating before_;
    std::size_t valued_part_ = ~std::size_t{0};
    Nimber part_value_ = 0;
};

}  // namespace

bool has_ended(const Match& match, const Situation& situation) {
    return std::ranges::any_of(situation.parts, [&](const Part& part) {
        return match.games[part.game]->result(part.position) != Result::none;
    });
}

void for_each_play(const Match& match, const Situation& situation,
                   const std::function<bool(Play&&)>& visit) {
    if (has_ended(match, situation)) return;
    for (std::size_t i = 0; i < situation.parts.size(); ++i) {
        if (!for_each_play_in(match, situation, i, visit)) return;
    }
}

void for_each_rated_play(Rater& rater, const Situation& situation,
                         const std::function<bool(RatedPlay&&)>& visit) {
    PlayRater plays(rater, situation);
    for_each_play(rater.match(), situation,
                  [&](Play&& play) { return visit(plays.rate(std::move(play), Pace::quickest)); });
}

std::optional<Play> first_best_play(Rater& rater, const Situation& situation, Pace pace) {
    PlayRater plays(rater, situation);
    const Rating& rating = plays.before();
    std::optional<Play> best;
    if (pace == Pace::any || !rating.remoteness) best = rater.best_play(situation);
    if (best) return best;
    // Where all moves lose alike, none needs a rating.
    const bool any =
        rating.outcome == Outcome::loss && !rating.remoteness && rating.score.is_none();
    bool has_moves = false;
    for_each_play(rater.match(), situation, [&](Play&& play) {
        has_moves = true;
        if (any || plays.rate(play, pace).best) best = std::move(play);
        return !best;
    });
    if (has_moves && !best) refuse_answers(rater.match(), situation, rater.engine());
    return best;
}

}  // namespace grundy::app
