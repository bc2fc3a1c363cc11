// Retrograde analysis: win, loss or draw in a game with cycles, working back from the endings.
//
// A node is won once some option is, and lost once all its options are. Taking nodes in order of
// distance makes the winner's distance least and the loser's greatest. What is never reached is
// endless play. Time and memory O(moves).
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "grundy/search/verdict.hpp"

namespace grundy::detail {

class Retrograde {
public:
    /// Options must have one part each. Solved nodes of `verdicts` are not searched again.
    /// `index` is scratch space that may hold anything. It is the caller's so that many small
    /// analyses of one large game do not each pay for its size.
    Retrograde(Graph& graph, Nodes nodes, Convention convention, Budget& budget,
               std::vector<Verdict>& verdicts, std::vector<std::uint32_t>& index)
        : graph_(graph),
          nodes_(nodes),
          convention_(convention),
          budget_(budget),
          verdicts_(verdicts),
          index_(index) {}

    /// Solves every node that `root` can reach, and returns how many were new.
    std::size_t solve(Node root) {
        explore(root);
        reverse_moves();
        find_forced_endings();
        find_acyclic();
        if (convention_.endless) find_forced_draws(*convention_.endless);
        std::size_t solved = 0;
        for (const Vertex& vertex : vertices_) {
            Verdict& verdict = verdicts_[vertex.node];
            if (verdict.mark() == Mark::done) continue;
            verdict = vertex.verdict.mark() == Mark::done ? vertex.verdict : endless_play(vertex);
            ++solved;
        }
        return solved;
    }

private:
    struct Vertex {
        Node node;
        Verdict verdict = {};
        std::uint32_t options = 0;
        std::uint32_t undecided = 0;
    };

    std::uint32_t vertex_of(Node node) {
        std::uint32_t& index = index_[node];
        if (index >= vertices_.size() || vertices_[index].node != node) {
            if (vertices_.size() == max_positions) throw LimitReached(Limit::positions);
            index = static_cast<std::uint32_t>(vertices_.size());
            vertices_.push_back({node});
        }
        return index;
    }

    void make_room() {
        verdicts_.resize(nodes_.count(graph_));
        index_.resize(verdicts_.size());
    }

    void explore(Node root) {
        Meter meter(budget_);
        OptionWords words;
        make_room();
        vertex_of(root);
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            const Node node = vertices_[i].node;
            if (verdicts_[node].mark() == Mark::done) {
                vertices_[i].verdict = verdicts_[node];
            } else if (const auto ending = verdict_of_result(graph_, nodes_, node)) {
                vertices_[i].verdict = *ending;
            } else {
                words.clear();
                graph_.expand(nodes_.position(node), nodes_.mover(node), words);
                make_room();
                for_each_packed(words, [&](const Option& option) {
                    moves_.push_back(2 * vertex_of(nodes_.after(node, option)) +
                                     (option.again ? 1 : 0));
                    ++vertices_[i].options;
                });
                if (words.empty()) vertices_[i].verdict = {outcome_without_a_move(convention_), 0};
                meter.count_position(words.size());
            }
        }
    }

    /// Sorts the moves by target, so that `moves_` holds 2 * source + again.
    void reverse_moves() {
        first_.assign(vertices_.size() + 1, 0);
        for (const std::uint32_t move : moves_) ++first_[move / 2];
        for (std::size_t i = 1; i < first_.size(); ++i) first_[i] += first_[i - 1];
        budget_.reserve(2 * moves_.size() * sizeof(std::uint32_t));
        std::vector<std::uint32_t> reversed_moves(moves_.size());
        auto move = moves_.begin();
        for (std::uint32_t source = 0; source < vertices_.size(); ++source) {
            for (std::uint32_t left = vertices_[source].options; left > 0; --left, ++move) {
                reversed_moves[--first_[*move / 2]] = 2 * source + *move % 2;
            }
        }
        moves_ = std::move(reversed_moves);
    }

    /// Spreads back from `seeds` in order of distance. `decide(source, again, verdict)` sees each
    /// move from an unsolved vertex into a solved one, and says whether it has solved the source.
    template <class Decide>
    void spread(std::vector<std::uint32_t> seeds, Decide&& decide) {
        const auto distance = [&](std::uint32_t i) { return vertices_[i].verdict.distance(); };
        std::ranges::sort(seeds, {}, distance);
        for (Vertex& vertex : vertices_) vertex.undecided = vertex.options;
        std::vector<std::uint32_t> queue;
        for (std::size_t seed = 0, head = 0; seed < seeds.size() || head < queue.size();) {
            const bool from_seeds =
                head == queue.size() ||
                (seed < seeds.size() && distance(seeds[seed]) <= distance(queue[head]));
            const std::uint32_t target = from_seeds ? seeds[seed++] : queue[head++];
            for (std::size_t i = first_[target]; i < first_[target + 1]; ++i) {
                Vertex& source = vertices_[moves_[i] / 2];
                if (source.verdict.mark() == Mark::done) continue;
                if (decide(source, moves_[i] % 2 == 1, vertices_[target].verdict)) {
                    queue.push_back(moves_[i] / 2);
                }
            }
            if ((seed + head) % 4096 == 0) budget_.check();
        }
    }

    template <class Predicate>
    std::vector<std::uint32_t> solved_where(Predicate&& holds) const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t i = 0; i < vertices_.size(); ++i) {
            if (vertices_[i].verdict.mark() == Mark::done && holds(vertices_[i]))
                found.push_back(i);
        }
        return found;
    }

    void find_forced_endings() {
        const auto decisive = [](const Vertex& vertex) {
            return vertex.verdict.outcome() != Outcome::draw &&
                   vertex.verdict.distance() != Verdict::endless;
        };
        spread(solved_where(decisive), [](Vertex& source, bool again, Verdict target) {
            const Outcome outcome = target.outcome_before(again);
            if (outcome == Outcome::loss && --source.undecided > 0) return false;
            source.verdict = {outcome, target.distance() + 1, true};
            return true;
        });
    }

    /// Gives what reaches no cycle the verdict of a depth-first search, so that no verdict depends
    /// on which position was asked about first.
    void find_acyclic() {
        for (Vertex& vertex : vertices_) vertex.undecided = vertex.options;
        auto queue = solved_where([](const Vertex& vertex) { return !vertex.verdict.cyclic(); });
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (std::size_t i = first_[queue[head]]; i < first_[queue[head] + 1]; ++i) {
                Vertex& source = vertices_[moves_[i] / 2];
                if (--source.undecided > 0) continue;
                const Verdict found = source.verdict;
                source.verdict = found.mark() == Mark::done
                                     ? Verdict(found.outcome(), found.distance())
                                     : Verdict(Outcome::draw, 0);
                queue.push_back(moves_[i] / 2);
            }
        }
    }

    /// Where can the player whom endless play would beat force a draw or better?
    void find_forced_draws(Player favoured) {
        const auto no_win_for_favoured = [&](const Vertex& vertex) {
            const bool to_move = nodes_.mover(vertex.node) == favoured;
            return vertex.verdict.outcome() != (to_move ? Outcome::win : Outcome::loss);
        };
        spread(solved_where(no_win_for_favoured), [&](Vertex& source, bool, Verdict target) {
            if (nodes_.mover(source.node) == favoured && --source.undecided > 0) return false;
            source.verdict = {Outcome::draw, target.distance() + 1, true};
            return true;
        });
    }

    [[nodiscard]] Verdict endless_play(const Vertex& vertex) const {
        if (!convention_.endless) return {Outcome::draw, 0, true};
        const bool favoured = nodes_.mover(vertex.node) == *convention_.endless;
        return {favoured ? Outcome::win : Outcome::loss, Verdict::endless, true};
    }

    Graph& graph_;
    Nodes nodes_;
    Convention convention_;
    Budget& budget_;
    std::vector<Verdict>& verdicts_;
    std::vector<std::uint32_t>& index_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> moves_;  ///< 2 * target + again, grouped by source, until reversed
    std::vector<std::size_t> first_;    ///< where each target's moves begin, once reversed
};

}  // namespace grundy::detail
