// The value of a scoring game: Left's points minus Right's, which Left maximises.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "grundy/search/walk.hpp"
#include "grundy/search/whole_sums.hpp"

namespace grundy::detail {

inline std::int64_t add_scores(std::int64_t a, std::int64_t b) {
    std::int64_t sum = 0;
    // The least value is refused too, so that every score can be negated.
    if (__builtin_add_overflow(a, b, &sum) || sum == INT64_MIN) {
        throw std::overflow_error("a score does not fit 64 bits");
    }
    return sum;
}

/// For integers that cannot overflow.
template <class Score>
Score add_scores(const Score& a, const Score& b) {
    return a + b;
}

[[noreturn]] inline void refuse_scoring_with_cycles() {
    throw UnsolvableGame("a scoring game with cycles cannot be solved: a position can come back");
}

/// The graph of a scoring game, and how its numbers become scores.
template <class Score>
struct Scoring {
    Graph& parts;
    WholeSums* sums;  ///< over `parts`; null if the game has no sums
    std::function<Score(std::int64_t)> points;

    [[nodiscard]] Graph& graph() const { return sums != nullptr ? *sums : parts; }

    /// The value when the player to move has no move.
    [[nodiscard]] Score ending(PositionId position) const {
        const std::span<const PositionId> alone(&position, 1);
        Score total(0);
        for (const PositionId part : sums != nullptr ? sums->parts_of(position) : alone) {
            total = add_scores(total, points(parts.score(part)));
        }
        return total;
    }

    /// What `option` adds to the value.
    [[nodiscard]] Score gained(Player mover, const Option& option) const {
        if (option.points == 0) return Score(0);
        const Score amount = add_scores(points(option.points), Score(0));
        return mover == Player::left ? amount : Score(-amount);
    }
};

/// Minimax with a memo, over options of one part each. Time O(moves).
template <class Score>
class ScoreSearch {
public:
    ScoreSearch(Scoring<Score> scoring, Budget& budget)
        : graph_(scoring.graph()), walk_(budget), scoring_(std::move(scoring)) {}

    /// Throws UnsolvableGame on a cycle.
    Score solve(PositionId position, Player mover) {
        make_room();
        const Node root = nodes_.of(position, mover);
        if (!walk_.run(root, *this)) refuse_scoring_with_cycles();
        return values_[root];
    }

    [[nodiscard]] bool has_solved(PositionId position, Player mover) const {
        const Node node = nodes_.of(position, mover);
        return node < marks_.size() && marks_[node] == Mark::done;
    }

    [[nodiscard]] std::uint64_t positions() const { return positions_; }

private:
    friend Walk;

    [[nodiscard]] Mark mark(Node node) const { return marks_[node]; }

    bool open(Node node) {
        marks_[node] = Mark::open;
        return true;
    }

    void expand(Node node, OptionWords& words) {
        graph_.expand(nodes_.position(node), nodes_.mover(node), words);
        make_room();
    }

    [[nodiscard]] Node child(Node node, const Option& option, PositionId /*part*/) const {
        return nodes_.after(node, option);
    }

    static bool settles(Node /*node*/, const Option& /*option*/) { return false; }

    void finish(Node node, std::span<const std::uint32_t> words) {
        const Player mover = nodes_.mover(node);
        std::optional<Score> best;
        for_each_packed(words, [&](const Option& option) {
            Score value =
                add_scores(scoring_.gained(mover, option), values_[nodes_.after(node, option)]);
            if (!best || (mover == Player::left ? *best < value : value < *best)) {
                best = std::move(value);
            }
        });
        values_[node] = best ? std::move(*best) : scoring_.ending(nodes_.position(node));
        marks_[node] = Mark::done;
        ++positions_;
    }

    void abandon(Node node, bool /*cyclic*/) { marks_[node] = Mark::unseen; }

    void make_room() {
        marks_.resize(nodes_.count(graph_));
        values_.resize(marks_.size());
    }

    Graph& graph_;
    Walk walk_;
    Nodes nodes_{true};
    Scoring<Score> scoring_;
    std::vector<Mark> marks_;
    std::vector<Score> values_;
    std::uint64_t positions_ = 0;
};

}  // namespace grundy::detail
