// A stack of piles of cookies that tells how many can be eaten in a given time, quickest first.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace grundy::problems::detail {

/// The piles are the leaves of a crit-bit tree on their cost, so nothing has to be sorted in
/// advance. A pile joins it only once there is not time for everything. Each operation takes
/// amortised time O(log c) at most, for costs up to c.
class PileStack {
public:
    /// Makes room for this many piles.
    explicit PileStack(std::size_t most) {
        piles_.reserve(most);
        forks_.reserve(most);
        nodes_.reserve(2 * most + 1);
        nodes_.emplace_back();  // The root starts as an empty pile.
    }

    /// Adds `count` cookies that take `cost` each.
    void push(std::uint64_t count, std::uint64_t cost) {
        piles_.push_back({count, cost});
        time_ += static_cast<__uint128_t>(count) * cost;
        count_ += count;
    }

    void pop() {
        const Pile top = piles_.back();
        if (forks_.size() == piles_.size()) remove(top.count, top.cost);
        piles_.pop_back();
        time_ -= static_cast<__uint128_t>(top.count) * top.cost;
        count_ -= top.count;
    }

    /// The most cookies that can be eaten in `time`. Requires that number to be below 2^64.
    std::uint64_t eat(std::uint64_t time) {
        if (time_ <= time) return count_;
        for (std::size_t i = forks_.size(); i < piles_.size(); ++i) {
            insert(piles_[i].count, piles_[i].cost);
        }
        std::uint64_t eaten = 0;
        std::size_t at = 0;  // Always holds more than can be finished.
        while (nodes_[at].spread != 0) {
            at = nodes_[at].children;
            if (nodes_[at].time <= time) {
                time -= static_cast<std::uint64_t>(nodes_[at].time);
                eaten += nodes_[at].count;
                ++at;
            }
        }
        return eaten + time / nodes_[at].cost;
    }

private:
    struct Pile {
        std::uint64_t count;
        std::uint64_t cost;
    };

    struct Node {
        __uint128_t time = 0;
        std::uint64_t count = 0;   // May wrap, but only when `time` is beyond any budget.
        std::uint64_t cost = 0;    // Of one of the piles below.
        std::uint64_t spread = 0;  // The low bits in which their costs may differ; 0 in a leaf.
        std::size_t children = 0;  // The quicker child; the slower one follows it.

        [[nodiscard]] std::size_t child_for(std::uint64_t key) const {
            return children + ((key & spread) > (spread >> 1) ? 1 : 0);
        }
    };

    static constexpr std::size_t no_fork = ~std::size_t{0};

    void insert(std::uint64_t count, std::uint64_t cost) {
        const __uint128_t time = static_cast<__uint128_t>(count) * cost;
        std::size_t at = 0;
        while ((cost ^ nodes_[at].cost) <= nodes_[at].spread) {
            Node& node = nodes_[at];
            node.time += time;
            node.count += count;
            if (node.spread == 0) {
                forks_.push_back(no_fork);
                return;
            }
            at = node.child_for(cost);
        }
        // The new pile lies outside this node, which moves down to become its sibling.
        const Node old = nodes_[at];
        const Node pile{time, count, cost, 0, 0};
        const std::uint64_t spread = ~std::uint64_t{0} >> std::countl_zero(cost ^ old.cost);
        nodes_[at] = {old.time + time, old.count + count, old.cost, spread, nodes_.size()};
        nodes_.push_back(cost < old.cost ? pile : old);
        nodes_.push_back(cost < old.cost ? old : pile);
        forks_.push_back(at);
    }

    /// Undoes the latest `insert`, given the same arguments.
    void remove(std::uint64_t count, std::uint64_t cost) {
        const std::size_t fork = forks_.back();
        forks_.pop_back();
        for (std::size_t at = 0; at != fork; at = nodes_[at].child_for(cost)) {
            nodes_[at].time -= static_cast<__uint128_t>(count) * cost;
            nodes_[at].count -= count;
            if (nodes_[at].spread == 0) return;
        }
        nodes_[fork] = nodes_[nodes_[fork].child_for(~cost)];
        nodes_.pop_back();
        nodes_.pop_back();
    }

    std::vector<Pile> piles_;
    __uint128_t time_ = 0;  // The totals of all piles.
    std::uint64_t count_ = 0;
    std::vector<Node> nodes_;
    std::vector<std::size_t> forks_;  // For each pile in the tree, the node that it made a fork.
};

}  // namespace grundy::problems::detail
