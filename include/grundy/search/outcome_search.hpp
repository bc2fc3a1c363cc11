// Win, loss or draw with remoteness, for any game searched whole: partizan, misère, with results,
// extra turns or cycles. An acyclic game takes 4 bytes a node, as its moves are not stored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/search/retrograde.hpp"

namespace grundy::detail {

class OutcomeSearch {
public:
    /// Options must have one part each. With `prune`, a node is left at its first winning move, so
    /// distances are upper bounds. A node whose search meets a cycle first is then not solved: its
    /// verdict says only that it is cyclic. No verdict depends on what was asked before.
    OutcomeSearch(Graph& graph, Budget& budget, Convention convention, bool sided, bool prune)
        : graph_(graph),
          budget_(budget),
          walk_(budget),
          nodes_{sided || convention.endless.has_value()},
          convention_(convention),
          prune_(prune) {}

    Verdict solve(PositionId position, Player mover) {
        try {
            const Node root = nodes_.of(position, mover);
            verdicts_.resize(nodes_.count(graph_));
            if (verdicts_[root].mark() != Mark::done && !walk_.run(root, *this) && !prune_) {
                positions_ +=
                    Retrograde(graph_, nodes_, convention_, budget_, verdicts_, index_).solve(root);
            }
            return verdicts_[root];
        } catch (const SidesMatter&) {
            nodes_.sided = true;
            verdicts_.clear();
            positions_ = 0;
            return solve(position, mover);
        }
    }

    [[nodiscard]] bool has_solved(PositionId position, Player mover) const {
        const Node node = nodes_.of(position, mover);
        return node < verdicts_.size() && verdicts_[node].mark() == Mark::done;
    }

    [[nodiscard]] std::uint64_t positions() const { return positions_; }

private:
    friend Walk;

    /// What was solved among cycles may be won by endless play, which only Retrograde can weigh.
    [[nodiscard]] Mark mark(Node node) const {
        return verdicts_[node].cyclic() ? Mark::open : verdicts_[node].mark();
    }

    bool open(Node node) {
        const auto ending = verdict_of_result(graph_, nodes_, node);
        verdicts_[node] = ending.value_or(Verdict::opened());
        ++positions_;
        return !ending;
    }

    void expand(Node node, OptionWords& words) {
        graph_.expand(nodes_.position(node), nodes_.mover(node), words);
        verdicts_.resize(nodes_.count(graph_));
    }

    [[nodiscard]] Node child(Node node, const Option& option, PositionId /*part*/) const {
        return nodes_.after(node, option);
    }

    bool settles(Node node, const Option& option) {
        if (!prune_) return false;
        const Verdict next = verdicts_[nodes_.after(node, option)];
        if (next.outcome_before(option.again) != Outcome::win) return false;
        verdicts_[node] = {Outcome::win, next.distance() + 1};
        return true;
    }

    void finish(Node node, std::span<const std::uint32_t> words) {
        Outcome best = words.empty() ? outcome_without_a_move(convention_) : Outcome::loss;
        std::uint32_t quickest_win = words.empty() ? 0 : Verdict::endless;
        std::uint32_t slowest = 0;
        for_each_packed(words, [&](const Option& option) {
            const Verdict next = verdicts_[nodes_.after(node, option)];
            const Outcome outcome = next.outcome_before(option.again);
            best = std::max(best, outcome);
            slowest = std::max(slowest, next.distance() + 1);
            if (outcome == Outcome::win) quickest_win = std::min(quickest_win, next.distance() + 1);
        });
        const std::uint32_t distance = best == Outcome::win ? quickest_win : slowest;
        if (distance >= Verdict::endless) throw LimitReached(Limit::positions);
        verdicts_[node] = {best, best == Outcome::draw ? 0 : distance};
    }

    void abandon(Node node, bool cyclic) {
        verdicts_[node] = cyclic && prune_ ? Verdict(Outcome::draw, 0, true) : Verdict();
        --positions_;
    }

    Graph& graph_;
    Budget& budget_;
    Walk walk_;
    Nodes nodes_;
    Convention convention_;
    bool prune_;
    std::vector<Verdict> verdicts_;
    std::vector<std::uint32_t> index_;
    std::uint64_t positions_ = 0;
};

}  // namespace grundy::detail
