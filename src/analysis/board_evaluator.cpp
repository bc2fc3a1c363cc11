// Rates sums that hold a built-in board game, by the values of their parts.
#include <algorithm>

#include "analysis/evaluator.hpp"
#include "analysis/partizan_valuer.hpp"
#include "grundy/partizan/sum_outcome.hpp"

namespace grundy::app {
namespace {

class BoardEvaluator final : public Evaluator {
public:
    explicit BoardEvaluator(const Match& match) : store_(match.budget()), valuer_(match, store_) {}

    Rating rate(const Situation& situation) override {
        try {
            return detail::Rating{wins(situation) ? Outcome::win : Outcome::loss};
        } catch (const HasNoValue&) {
            throw NativeGaveUp("a part of the sum has no canonical form");
        } catch (const ValueTooLarge& error) {
            throw NativeGaveUp(error.what());
        }
    }

    [[nodiscard]] std::uint64_t positions() const override { return valuer_.positions(); }
    [[nodiscard]] Engine engine() const override { return valuer_.engine(); }

private:
    bool wins(const Situation& situation) {
        if (const auto won = wins_on_large_board(situation)) return *won;
        std::vector<detail::FormId> parts;
        for (const ShortGame value : valuer_.values(situation)) parts.push_back(value.id());
        return referee_.wins(parts, situation.mover);
    }

    /// If a board is too large for its value to come quickly, plays it against the other parts'.
    std::optional<bool> wins_on_large_board(Situation others) {
        const auto excess = [&](const Part& part) {
            const BoardSearch* boards = valuer_.boards(part);
            return boards != nullptr ? boards->excess(part.position) : 0;
        };
        const auto largest = std::ranges::max_element(others.parts, {}, excess);
        if (largest == others.parts.end() || excess(*largest) <= 0) return std::nullopt;
        const Part board = *largest;
        others.parts.erase(largest);
        ShortGame rest = store_.number(0);
        for (const ShortGame value : valuer_.values(others)) rest = rest + value;
        return valuer_.boards(board)->wins(board.position, rest, others.mover);
    }

    GameStore store_;
    MatchValuer valuer_;
    detail::SumReferee referee_{store_.forms()};
};

}  // namespace

std::unique_ptr<Evaluator> board_evaluator(const Match& match, const Situation& /*first*/) {
    const detail::Traits& traits = match.traits;
    const auto is_board = [](const Game* game) { return has_board_search(game->file()); };
    if (match.scoring || traits.results || traits.extra_turns || traits.convention.misere ||
        std::ranges::none_of(match.games, is_board)) {
        return nullptr;
    }
    return std::make_unique<BoardEvaluator>(match);
}

}  // namespace grundy::app
