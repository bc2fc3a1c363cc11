// Who wins a board too large to have its value found. Play is searched in the large regions only,
// and stops at the first winning move; each small region is replaced by its value.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "grundy/partizan/region_search.hpp"

namespace grundy::detail {

/// What a glance at a board says of its value, for Left.
struct BoardEstimate {
    /// Adding the board to a game shifts that game's sections by at least and at most these.
    FixedPoint least = 0;
    FixedPoint most = 0;
    /// In quarters of a move. It only orders the search.
    int guess = 0;
};

/// `Rules` is as for RegionSearch, and has estimate(grid, board) and `small_region`, in cells.
template <class Rules, class Word>
class RegionOutcomes {
public:
    using Board = BitBoard<Word, Rules::kinds>;

    RegionOutcomes(FormAlgebra& forms, BitGrid<Word> grid, int small_region)
        : forms_(forms), values_(forms, grid), small_region_(small_region) {}

    [[nodiscard]] RegionSearch<Rules, Word>& values() { return values_; }
    [[nodiscard]] const BitGrid<Word>& grid() const { return values_.grid(); }
    [[nodiscard]] std::uint64_t searched() const { return values_.searched() + searched_; }

    /// Whether `mover` wins board + rest, moving first.
    bool wins(const Board& board, FormId rest, Player mover) {
        return wins(reduced(board, rest, mover));
    }

private:
    struct State {
        Board large;
        FormId rest = FormTable::zero;
        Player mover = Player::left;

        [[nodiscard]] std::uint64_t hash() const {
            return fold_hash(large.hash(),
                             std::uint64_t{rest} << 1 | (mover == Player::left ? 1U : 0U));
        }
        bool operator==(const State&) const = default;
    };

    struct Reply {
        State state;
        double promise;  // for whoever moved there; a smaller search counts for a little
    };

    State reduced(const Board& board, FormId rest, Player mover) {
        Word large = 0;
        values_.for_each_region(board, [&](const Board& region) {
            if (count_bits(region.cells()) > small_region_) {
                large |= region.cells();
            } else {
                rest = forms_.add(rest, values_.region_value(region));
            }
        });
        return {board.mapped([&](Word layer) { return layer & large; }), rest, mover};
    }

    [[nodiscard]] State key_of(const State& state) const {
        return {values_.least_image(state.large), state.rest, state.mover};
    }

    /// Whether the mover wins, where bounds or an earlier search tell.
    [[nodiscard]] Finding glance(const State& state, const BoardEstimate& estimate) const {
        const bool left = state.mover == Player::left;
        const Section section =
            left ? forms_.left_section(state.rest) : -forms_.right_section(state.rest);
        if (state.large.cells() == 0) return section > 0 ? Finding::yes : Finding::no;
        if (section + (left ? estimate.least : -estimate.most) > 0) return Finding::yes;
        if (section + (left ? estimate.most : -estimate.least) < 0) return Finding::no;
        const FormId known = outcomes_.find(key_of(state));
        if (known == no_form) return Finding::open;
        return known == 1 ? Finding::yes : Finding::no;
    }

    bool wins(const State& state) {
        const Finding finding = glance(state, Rules::estimate(grid(), state.large));
        if (finding != Finding::open) return finding == Finding::yes;
        const FormTable::Descent descent(forms_);
        if (++searched_ % 256 == 0) forms_.budget().spend(256);
        std::vector<Reply> replies;
        const bool won =
            list_replies(state, replies) ||
            std::ranges::any_of(replies, [&](const Reply& reply) { return !wins(reply.state); });
        outcomes_.insert(key_of(state), won ? 1 : 0, forms_.budget());
        return won;
    }

    /// True if some move wins at a glance. Else lists those still open, most promising first.
    [[gnu::noinline]] bool list_replies(const State& state, std::vector<Reply>& replies) {
        const Player next = opponent(state.mover);
        bool won = false;
        const auto consider = [&](const State& after) {
            const BoardEstimate estimate = Rules::estimate(grid(), after.large);
            const Finding finding = glance(after, estimate);
            won = won || finding == Finding::no;
            if (finding != Finding::open) return;
            const Section middle =
                forms_.left_section(after.rest) / 2 + forms_.right_section(after.rest) / 2;
            const double worth = estimate.guess + static_cast<double>(middle >> 58) / 16;
            replies.push_back({after, (next == Player::right ? worth : -worth) -
                                          0.4 * count_bits(after.large.cells())});
        };
        Rules::for_each_option(grid(), state.large, state.mover, [&](const Board& option) {
            if (!won) consider(reduced(option, state.rest, next));
        });
        for (const FormId option : forms_.options(state.rest, state.mover)) {
            if (!won) consider({state.large, option, next});
        }
        std::ranges::stable_sort(replies, std::greater(), &Reply::promise);
        return won;
    }

    FormAlgebra& forms_;
    RegionSearch<Rules, Word> values_;
    int small_region_;
    FormMap<State> outcomes_;  // 1 where the mover wins, else 0
    std::uint64_t searched_ = 0;
};

}  // namespace grundy::detail
