// The outcome of a node with its distance from the end, in four bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "grundy/search/walk.hpp"

namespace grundy::detail {

///     29 bits: distance | 1 bit: cyclic | 2 bits: 0 if not solved, else 1 + outcome
class Verdict {
public:
    /// The distance of a win or loss by endless play.
    static constexpr std::uint32_t endless = (1U << 29) - 1;

    Verdict() = default;
    /// `distance` is the remoteness of a win or loss. For a draw it is 0, unless a player must head
    /// for a drawn ending because endless play would lose: then it counts the moves to get there.
    Verdict(Outcome outcome, std::uint32_t distance, bool cyclic = false)
        : bits_(std::min(distance, endless) << 3 | (cyclic ? 4U : 0U) |
                (1 + static_cast<std::uint32_t>(outcome))) {}

    static Verdict opened() {
        Verdict verdict;
        verdict.bits_ = 4;
        return verdict;
    }

    [[nodiscard]] Mark mark() const {
        if ((bits_ & 3) != 0) return Mark::done;
        return bits_ == 0 ? Mark::unseen : Mark::open;
    }
    [[nodiscard]] Outcome outcome() const { return static_cast<Outcome>((bits_ & 3) - 1); }
    [[nodiscard]] std::uint32_t distance() const { return bits_ >> 3; }
    /// Whether play can reach a cycle, so that best play must make progress.
    [[nodiscard]] bool cyclic() const { return (bits_ & 4) != 0; }

    /// The outcome for the player who moved here.
    [[nodiscard]] Outcome outcome_before(bool again) const {
        return again ? outcome() : reversed(outcome());
    }

private:
    std::uint32_t bits_ = 0;
};

inline Outcome outcome_without_a_move(const Convention& convention) {
    return convention.misere ? Outcome::win : Outcome::loss;
}

/// Thrown by a search that ignores who moves, when a result names Left or Right.
struct SidesMatter {};

/// What the rules' result makes of a node, if anything.
inline std::optional<Verdict> verdict_of_result(Graph& graph, Nodes nodes, Node node) {
    const Result result = graph.result(nodes.position(node), nodes.mover(node));
    if (result == Result::none) return std::nullopt;
    if (!nodes.sided && (result == Result::left || result == Result::right)) throw SidesMatter();
    return Verdict(outcome_for(nodes.mover(node), result), 0);
}

}  // namespace grundy::detail
