// The graph of a game that is written in C++.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "grundy/core/game.hpp"
#include "grundy/core/graph.hpp"
#include "grundy/core/position_table.hpp"

namespace grundy::detail {

/// Thrown when a game turns out to split, by a graph that was told to expect no sums.
struct SumsMatter {};

template <class Game>
class GameGraph final : public Graph {
public:
    using Position = typename Game::Position;

private:
    /// The `visit` that the rules call.
    struct Visitor {
        GameGraph& graph;
        OptionWords& words;

        void operator()(const Position& position) const { words.push_back(graph.intern(position)); }
        template <class Parts>
        void operator()(const SplitOption<Parts>& option) const {
            add(option, {});
        }
        template <class Inner>
        void operator()(const AgainOption<Inner>& option) const {
            add(option, {});
        }
        template <class Inner>
        void operator()(const GainOption<Inner>& option) const {
            add(option, {});
        }

        void add(const Position& position, Option option) const {
            const PositionId id = graph.intern(position);
            option.parts = {&id, 1};
            append_option(words, option);
        }
        template <class Parts>
        void add(const SplitOption<Parts>& split, Option option) const {
            if (!graph.sums) throw SumsMatter();
            graph.parts_.clear();
            for (const auto& part : split.parts) graph.parts_.push_back(graph.intern(part));
            option.parts = graph.parts_;
            append_option(words, option);
        }
        template <class Inner>
        void add(const AgainOption<Inner>& again, Option option) const {
            option.again = true;
            add(again.inner, option);
        }
        template <class Inner>
        void add(const GainOption<Inner>& gain, Option option) const {
            if (!graph.scoring) throw UnsolvableGame("a game with gain has a score, not a winner");
            if (__builtin_add_overflow(option.points, gain.points, &option.points)) {
                throw std::overflow_error("a score does not fit 64 bits");
            }
            add(gain.inner, option);
        }
    };

public:
    static constexpr bool partizan = PartizanOptions<Game>;
    static constexpr bool has_result = HasResult<Game>;
    static constexpr bool has_score = HasScore<Game>;

    explicit GameGraph(Game game) : game_(std::move(game)) {}

    PositionId intern(const Position& position) { return table_.intern(position); }
    const Position& operator[](PositionId id) const { return table_[id]; }

    [[nodiscard]] std::size_t size() const override { return table_.size(); }

    void expand(PositionId id, [[maybe_unused]] Player mover, OptionWords& words) override {
        Visitor visit{*this, words};
        if constexpr (partizan) {
            game_.for_each_option(table_[id], mover, visit);
        } else if constexpr (ImpartialOptions<Game>) {
            game_.for_each_option(table_[id], visit);
        }
    }

    Result result([[maybe_unused]] PositionId id, Player /*mover*/) override {
        if constexpr (has_result) return game_.result(table_[id]);
        return Result::none;
    }

    std::int64_t score([[maybe_unused]] PositionId id) override {
        std::int64_t value = 0;
        if constexpr (has_score) {
            if (__builtin_add_overflow(+game_.score(table_[id]), 0, &value)) {
                throw std::overflow_error("a score does not fit 64 bits");
            }
        }
        return value;
    }

    // What the search in hand can cope with.
    bool sums = false;
    bool scoring = false;

private:
    const Game game_;
    PositionTable<Position> table_;
    std::vector<PositionId> parts_;
};

}  // namespace grundy::detail
