// Depth-first evaluation of an acyclic game, on a stack of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/core/graph.hpp"

namespace grundy::detail {

/// A position's id or, where it matters who moves, 2 * id + player.
using Node = std::uint32_t;

/// Numbers the nodes of a game.
struct Nodes {
    bool sided = false;

    [[nodiscard]] Node of(PositionId id, Player mover) const {
        return sided ? 2 * id + static_cast<Node>(mover) : id;
    }
    [[nodiscard]] PositionId position(Node node) const { return sided ? node / 2 : node; }
    [[nodiscard]] Player mover(Node node) const {
        return sided ? static_cast<Player>(node % 2) : Player::left;
    }
    /// Requires an option of one part.
    [[nodiscard]] Node after(Node node, const Option& option) const {
        return of(option.parts[0], option.again ? mover(node) : opponent(mover(node)));
    }
    [[nodiscard]] std::size_t count(const Graph& graph) const {
        return sided ? 2 * graph.size() : graph.size();
    }
};

/// Charges a budget about once in a thousand moves, as each charge reads the clock.
class Meter {
public:
    explicit Meter(Budget& budget) : budget_(budget) {}

    void count_position(std::size_t moves) {
        ++positions_;
        work_ += moves + 1;
        if (work_ < 1024) return;
        work_ = 0;
        const std::uint64_t positions = positions_;
        positions_ = 0;
        budget_.spend(positions);
    }

private:
    Budget& budget_;
    std::uint64_t positions_ = 0;
    std::size_t work_ = 0;
};

/// `open` nodes are on the path being searched, so an option that is open closes a cycle.
enum class Mark : std::uint8_t { unseen, open, done };

/// Finishes every node after its options. A policy keeps the values, and has:
///
///     Mark mark(Node)
///     bool open(Node)                      marks it open; or done, and returns false
///     void expand(Node, OptionWords&)
///     Node child(Node, Option, PositionId part)
///     bool settles(Node, Option)           after the option's parts are done; may finish the node
///     void finish(Node, span of words)     after all the options are done
///     void abandon(Node, bool cyclic)      for each open node, when the walk ends early
class Walk {
public:
    /// A deep game with many options would need memory quadratic in its depth for the options of
    /// the open nodes, so past `max_kept_words` they are dropped and listed again on the way back.
    explicit Walk(Budget& budget, std::size_t max_kept_words = std::size_t{1} << 23)
        : meter_(budget), max_kept_words_(max_kept_words) {}

    /// False if a cycle is reachable from `root`. Time O(moves) over all calls.
    template <class Policy>
    bool run(Node root, Policy& policy) {
        if (policy.mark(root) != Mark::unseen) return policy.mark(root) == Mark::done;
        bool acyclic = true;
        try {
            push(root, policy);
            while (acyclic && !frames_.empty()) acyclic = step(policy);
        } catch (...) {
            unwind(policy, false);
            throw;
        }
        unwind(policy, true);
        return acyclic;
    }

private:
    struct Frame {
        Node node;
        std::uint32_t begin;  ///< of its options in `words_`
        std::size_t next;     ///< the first option that is not yet done
    };

    template <class Policy>
    void push(Node node, Policy& policy) {
        if (!policy.open(node)) return;
        if (words_.size() > max_kept_words_) {
            words_.clear();
            dropped_ = frames_.size();
        }
        frames_.push_back({node, static_cast<std::uint32_t>(words_.size()), words_.size()});
        policy.expand(node, words_);
        meter_.count_position(words_.size() - frames_.back().begin);
    }

    /// Descends into the top node's next unseen option, or finishes the node.
    template <class Policy>
    bool step(Policy& policy) {
        Frame& frame = frames_.back();
        if (frames_.size() == dropped_) {
            --dropped_;
            frame.next -= frame.begin;
            frame.begin = 0;
            policy.expand(frame.node, words_);
        }
        const std::uint32_t* const end = words_.data() + words_.size();
        bool settled = false;
        for (const std::uint32_t* at = words_.data() + frame.next; at != end && !settled;) {
            const std::uint32_t* const start = at;
            const Option option = read_option(at);
            for (const PositionId part : option.parts) {
                const Node child = policy.child(frame.node, option, part);
                const Mark mark = policy.mark(child);
                if (mark == Mark::done) continue;
                if (mark == Mark::open) return false;
                frame.next = static_cast<std::size_t>(start - words_.data());
                push(child, policy);
                return true;
            }
            settled = policy.settles(frame.node, option);
        }
        if (!settled) policy.finish(frame.node, std::span(words_).subspan(frame.begin));
        words_.resize(frame.begin);
        frames_.pop_back();
        return true;
    }

    template <class Policy>
    void unwind(Policy& policy, bool cyclic) {
        for (const Frame& frame : frames_) policy.abandon(frame.node, cyclic);
        frames_.clear();
        words_.clear();
        dropped_ = 0;
    }

    Meter meter_;
    std::size_t max_kept_words_;
    std::vector<Frame> frames_;
    OptionWords words_;
    std::size_t dropped_ = 0;  ///< how many frames, from the bottom, have lost their options
};

}  // namespace grundy::detail
