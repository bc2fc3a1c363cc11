// Mitya walks down a tree while Vasya cuts edges, then eats cookies on the way back within a time
// limit. Source: Codeforces 1099F. See docs/problems/cookies.md.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "grundy/problems/detail/child_lists.hpp"
#include "grundy/problems/detail/pile_stack.hpp"

namespace grundy::problems::cookies {

/// One entry for each vertex in each column, which is any sequence of integers with `size()` and
/// `[]`. Vertex 0 is the root; its `parent` and `length` are ignored.
template <class Column = std::vector<std::int64_t>>
struct Tree {
    Column count;   ///< The cookies on the vertex.
    Column cost;    ///< The time to eat one of them.
    Column parent;  ///< It need not come before its children.
    Column length;  ///< The time to walk the edge to the parent, each way.
};

struct Solution {
    std::uint64_t eaten = 0;
    /// Mitya's walk under best play, from the root to where he stops. His best first move is to
    /// path[1], or to stop if the root stands alone.
    std::vector<std::size_t> path;
};

/// Thrown when the parents do not form a tree.
class Cycle : public std::invalid_argument {
public:
    explicit Cycle(std::size_t vertex)
        : std::invalid_argument("vertex " + std::to_string(vertex) + " is its own ancestor"),
          vertex_(vertex) {}

    [[nodiscard]] std::size_t vertex() const { return vertex_; }

private:
    std::size_t vertex_;
};

namespace detail {

/// Where a walk stops, and what it is worth.
struct Ending {
    std::uint64_t eaten = 0;
    std::uint32_t vertex = 0;
};

/// Alpha-beta search of value(v) = max(stop at v, value of the second-best child).
template <class Column>
class Search {
public:
    Search(const Tree<Column>& tree, std::int64_t time)
        : tree_(tree),
          children_(tree.parent),
          time_(static_cast<std::uint64_t>(time)),
          piles_(tree.count.size()) {
        path_.reserve(tree.count.size());
        if (const auto vertex = children_.on_cycle()) throw Cycle(*vertex);
    }

    Ending run() {
        enter(0, time_, {}, unbounded);
        // Vasya has no turn at the root, as if he had wasted his cut on an endless feast.
        path_.back().best.eaten = unbounded;
        while (true) {
            if (descend()) continue;
            const Frame done = path_.back();
            path_.pop_back();
            piles_.pop();
            if (path_.empty()) return done.secured;
            Frame& above = path_.back();
            // On a tie keep the earlier child's ending: the last one's is only a bound.
            if (done.secured.eaten >= above.best.eaten) {
                above.secured = above.best;
                above.best = done.secured;
            } else if (done.secured.eaten > above.secured.eaten) {
                above.secured = done.secured;
            }
        }
    }

private:
    struct Frame {
        std::uint32_t vertex;
        std::uint32_t next;    // The child to try next; 0 when none is left.
        std::uint64_t time;    // What walking here and back leaves.
        std::uint64_t here;    // What stopping here is worth.
        std::uint64_t enough;  // Beta: Vasya will not allow more than this.
        Ending secured;        // Alpha: what Mitya can get here or earlier, whatever is cut.
        Ending best;           // The best child so far, which Vasya would cut; at least `secured`.
    };

    static constexpr std::uint64_t unbounded = std::numeric_limits<std::uint64_t>::max();

    [[nodiscard]] std::uint64_t cost(std::uint32_t v) const {
        return static_cast<std::uint64_t>(tree_.cost[v]);
    }

    /// The pile, less any cookies that would take its time past 64 bits: none could be eaten.
    /// So a path's time fits in 128.
    [[nodiscard]] std::uint64_t count(std::uint32_t v) const {
        const auto all = static_cast<std::uint64_t>(tree_.count[v]);
        return (all | cost(v)) >> 32 == 0 || cost(v) == 0 ? all : std::min(all, time_ / cost(v));
    }

    /// The child of v that follows `child`. The heaviest comes last, where most can be pruned.
    [[nodiscard]] std::uint32_t after(std::uint32_t v, std::uint32_t child) const {
        const std::uint32_t sibling = children_.next_sibling(child);
        return sibling != 0 ? sibling : children_.heaviest_child(v);
    }

    void enter(std::uint32_t v, std::uint64_t time, Ending secured, std::uint64_t enough) {
        piles_.push(count(v), cost(v));
        const std::uint64_t here = piles_.eat(time);
        if (here > secured.eaten) secured = {here, v};
        const std::uint32_t heaviest = children_.heaviest_child(v);
        path_.push_back(
            {v, heaviest == 0 ? 0 : after(v, heaviest), time, here, enough, secured, secured});
    }

    /// Whether `child` is a leaf whose pile cannot help, even if it had all the time to itself.
    [[nodiscard]] bool is_poor_leaf(std::uint32_t child, const Frame& above) const {
        if (children_.heaviest_child(child) != 0 || cost(child) == 0) return false;
        const std::uint64_t alone = std::min(count(child), above.time / cost(child));
        return alone <= above.secured.eaten - above.here;
    }

    /// Enters the next child that could change the value of the deepest vertex, if there is one.
    bool descend() {
        Frame& top = path_.back();
        while (top.next != 0) {
            const std::uint32_t child = top.next;
            const bool last = child == children_.heaviest_child(top.vertex);
            top.next = last ? 0 : after(top.vertex, child);
            // If the last child beats the best one it is cut, so by how much does not matter.
            const std::uint64_t enough = last ? std::min(top.enough, top.best.eaten) : top.enough;
            if (top.secured.eaten >= enough) return false;
            const std::uint64_t walk = 2 * static_cast<std::uint64_t>(tree_.length[child]);
            if (walk > top.time || is_poor_leaf(child, top)) continue;
            enter(child, top.time - walk, top.secured, enough);
            return true;
        }
        return false;
    }

    const Tree<Column>& tree_;
    problems::detail::ChildLists children_;
    std::uint64_t time_;
    problems::detail::PileStack piles_;  // Those of the vertices on path_.
    std::vector<Frame> path_;
};

template <class Column>
void check(const Tree<Column>& tree, std::int64_t time) {
    const std::size_t n = tree.count.size();
    if (n == 0 || n > std::numeric_limits<std::uint32_t>::max() || tree.cost.size() != n ||
        tree.parent.size() != n || tree.length.size() != n) {
        throw std::invalid_argument("cookies needs four columns of one size, from 1 to 2^32 - 1");
    }
    if (time < 0) throw std::invalid_argument("the time is negative");
    std::int64_t free = 0;
    for (std::size_t v = 0; v < n; ++v) {
        if (tree.count[v] < 0 || tree.cost[v] < 0 || (v > 0 && tree.length[v] < 0)) {
            throw std::invalid_argument("a count, cost or length is negative");
        }
        if (tree.cost[v] == 0 && __builtin_add_overflow(free, tree.count[v], &free)) {
            throw std::invalid_argument("more than 2^63 - 1 cookies take no time to eat");
        }
    }
}

}  // namespace detail

/// Solves the game with `time` for walking and eating. Time O(n log c) for costs up to c.
/// Throws std::invalid_argument for a negative number, and Cycle if the parents form no tree.
template <class Column = std::vector<std::int64_t>>
Solution solve(const Tree<Column>& tree, std::int64_t time) {
    detail::check(tree, time);
    const detail::Ending ending = detail::Search<Column>(tree, time).run();
    Solution solution{ending.eaten, {ending.vertex}};
    while (solution.path.back() != 0) {
        solution.path.push_back(static_cast<std::size_t>(tree.parent[solution.path.back()]));
    }
    std::reverse(solution.path.begin(), solution.path.end());
    return solution;
}

}  // namespace grundy::problems::cookies
