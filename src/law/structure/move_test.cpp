#include "law/structure/move_test.hpp"

#include "base/errors.hpp"
#include "domain/random.hpp"
#include "law/guess/formula_function.hpp"
#include "law/structure/points.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::int64_t moves_of_a_position = 700, moves_in_all = 14'000;
constexpr std::size_t searched_trials = 60;
constexpr int steps_of_play = 3;
constexpr double seconds_of_a_position = 0.02;

class MoveTest {
public:
    MoveTest(const LawQuestion& question, ClaimKind kind, const guess::Formula& formula)
        : question_(question),
          kind_(kind),
          reader_(question),
          function_(formula, kind, question.names()) {}

    struct Verdict {
        bool is_wrong = false;
        bool has_too_many_moves = false;
        std::optional<Case> best = {};  ///< the option that the formula likes most
    };

    Verdict at(const Case& point) {
        const std::shared_ptr<Game> game = question_.oracle().game(question_.values_at(point));
        const std::optional<std::int64_t> own = claimed(point, *game);
        const std::optional<Value> position = own ? reader_.position_of(point) : std::nullopt;
        if (!position || game->endless() || game->result(*position) != Result::none) return {};
        std::vector<Move> moves;
        const double seconds_before = question_.worker().cpu_seconds();
        game->for_each_move(*position, question_.first, [&](Move&& move) {
            moves.push_back(std::move(move));
            return std::ssize(moves) < moves_of_a_position;
        });
        moves_left -= std::ssize(moves) + 10;
        // Rules may loop over 2^n sets to list a few moves.
        const bool is_slow =
            question_.worker().cpu_seconds() - seconds_before > seconds_of_a_position;
        const bool is_cut_short = std::ssize(moves) == moves_of_a_position;
        if (is_slow) moves_left -= moves_of_a_position;
        Verdict verdict{false, is_slow || is_cut_short};
        bool knows_all = !is_cut_short && !moves.empty();
        OrderedSet<std::int64_t> reached;
        std::optional<std::int64_t> most;
        for (const Move& move : moves) {
            std::optional<Case> after;
            const std::optional<std::int64_t> value = after_move(move, point, *game, after);
            knows_all = knows_all && value;
            if (!value) continue;
            reached.insert(*value);
            const std::int64_t gain = for_mover(*value, move);
            if (!most || gain > *most || (gain == *most && random.chance(0.3)))
                verdict.best = after;
            most = std::max(most.value_or(gain), gain);
        }
        if (kind_ == ClaimKind::grundy) {
            std::int64_t mex = 0;
            while (reached.contains(mex)) ++mex;
            verdict.is_wrong = reached.contains(*own) || (knows_all && mex != *own);
        } else {
            verdict.is_wrong = most && (*most > *own || (knows_all && *most < *own));
        }
        return verdict;
    }

    Random random{5};
    std::int64_t moves_left = moves_in_all;

private:
    /// Nothing outside the domain.
    std::optional<std::int64_t> claimed(const Case& point, Game& game) {
        const auto is_empty = [](const Datum& value) {
            return value.is_sequence() && value.length() == 0;
        };
        const Value values = question_.values_at(point);
        if (std::ranges::any_of(point, is_empty) || !question_.admits(values)) return std::nullopt;
        if (question_.rules().defines("valid") && !game.valid(values)) return std::nullopt;
        const std::int64_t value = function_(point);
        if (value == guess::no_value) return std::nullopt;
        return kind_ == ClaimKind::score && question_.first == Player::right ? -value : value;
    }

    std::optional<std::int64_t> after_move(const Move& move, const Case& point, Game& game,
                                           std::optional<Case>& after) {
        if (move.again || !move.points.is_small_integer()) return std::nullopt;
        if (move.parts.size() != 1 && kind_ != ClaimKind::grundy) return std::nullopt;
        std::int64_t total = 0;
        for (const Value& part : move.parts) {
            after = reader_.point_of(part, point);
            const std::optional<std::int64_t> value = after ? claimed(*after, game) : std::nullopt;
            if (!value) return value;
            total ^= *value;
        }
        return total;
    }

    [[nodiscard]] std::int64_t for_mover(std::int64_t value, const Move& move) const {
        if (kind_ == ClaimKind::wins) return 1 - value;
        return kind_ == ClaimKind::outcome ? 2 - value : move.points.integer() - value;
    }

    const LawQuestion& question_;
    ClaimKind kind_;
    PointReader reader_;
    guess::FormulaFunction function_;
};

/// Rules can tell the players apart in ways that their outline does not show, as by a `result` of
/// "left". The test then fails even where the formula is known to be right.
bool is_fair(MoveTest& test, const std::vector<Case>& searched) {
    const std::size_t count = std::min<std::size_t>(searched.size(), 400);
    for (std::size_t i = 0; i < count; i += count / searched_trials + 1) {
        if (test.at(searched[i]).is_wrong) return false;
    }
    return true;
}

}  // namespace

bool is_refuted_by_moves(const LawQuestion& question, const guess::Evidence& evidence,
                         const guess::Formula& formula) {
    const RulesFile& rules = question.rules();
    const bool is_symmetric = !rules.partizan && !rules.defines("score") &&
                              rules.scoring == (evidence.kind() == ClaimKind::score);
    if (!PointReader(question).is_exact() || !is_symmetric || rules.defines("sample")) return false;
    const std::vector<Case>& searched = evidence.rows(guess::Level::fit).points;
    const auto is_flat = [](const Span& span) { return span.is_list() || span.depth == 0; };
    if (searched.empty() || !std::ranges::all_of(question.spans, is_flat)) return false;

    MoveTest test(question, evidence.kind(), formula);
    const PointMaker maker(question);
    const Choose choose = [&](std::int64_t count) { return test.random.below(count); };
    try {
        if (!is_fair(test, searched)) return false;
        test.moves_left = moves_in_all;
        // Moves may be exponentially many, so lengths grow slowly, and only while moves are few.
        std::int64_t length = 3;
        for (int round = 0; round < 120 && test.moves_left > 0; ++round) {
            question.check_deadline();
            const std::int64_t reach = test.random.choice({2, 2, 3, 3, 4, 6, 12, 40, 200});
            const std::vector<Style> styles(question.spans.size(),
                                            static_cast<Style>(choose(flat_styles)));
            std::optional<Case> point = maker.make({length, reach}, styles, choose);
            bool has_few_moves = true;
            for (int step = 0; step < steps_of_play && point; ++step) {
                MoveTest::Verdict verdict = test.at(*point);
                if (verdict.is_wrong) return true;
                has_few_moves = has_few_moves && !verdict.has_too_many_moves;
                point = std::move(verdict.best);
            }
            length =
                !has_few_moves || length == 18 ? std::max<std::int64_t>(length / 2, 3) : length + 1;
        }
    } catch (const BadInput&) {
        // The rules need more of their lists than is known here.
    }
    return false;
}

}  // namespace grundy::app::structure
