// A stack of piles of cookies that tells how many can be eaten in a given time, quickest first.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace grundy::problems::detail {

/// The piles are the leaves of a crit-bit tree on their cost, so nothing has to be sorted in
/// advance. Each operation takes time O(log c) at most, for costs up to c.
class PileStack {
public:
    /// Adds `count` cookies that take `cost` each. Requires count * cost < 2^64.
    void push(std::uint64_t count, std::uint64_t cost) {
        const __uint128_t time = count * cost;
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

    /// Undoes the latest `push`, whose arguments must be given again.
    void pop(std::uint64_t count, std::uint64_t cost) {
        const std::size_t fork = forks_.back();
        forks_.pop_back();
        for (std::size_t at = 0; at != fork; at = nodes_[at].child_for(cost)) {
            nodes_[at].time -= count * cost;
            nodes_[at].count -= count;
            if (nodes_[at].spread == 0) return;
        }
        nodes_[fork] = nodes_[nodes_[fork].child_for(~cost)];
        nodes_.pop_back();
        nodes_.pop_back();
    }

    /// The most cookies that can be eaten in `time`. Requires that number to be below 2^64.
    [[nodiscard]] std::uint64_t eat(std::uint64_t time) const {
        if (nodes_[0].time <= time) return nodes_[0].count;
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

    std::vector<Node> nodes_ = std::vector<Node>(1);  // The root starts as an empty pile.
    std::vector<std::size_t> forks_;                  // The node that each push made into a fork.
};

}  // namespace grundy::problems::detail
