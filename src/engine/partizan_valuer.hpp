// The canonical forms of one game's positions, by the fastest means that can find them:
//
//     Grundy values, or a board search -> CPython, briefly -> native code -> CPython to the end
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "base/errors.hpp"
#include "engine/board_search.hpp"
#include "engine/engine_chain.hpp"
#include "engine/sum_graph.hpp"
#include "grundy/partizan/graph_values.hpp"
#include "grundy/partizan/short_game.hpp"

namespace grundy::app {

/// The position is not a short game under normal play. The message says why.
class HasNoValue : public BadInput {
public:
    using BadInput::BadInput;
};

class Valuer {
public:
    /// Throws HasNoValue for a misère or scoring game.
    Valuer(Game& game, const Settings& settings, GameStore& store);

    /// Games with the same sum as `positions`. Throws HasNoValue, ValueTooLarge, and what
    /// EngineChain::evaluate does.
    std::vector<ShortGame> values(const std::vector<Value>& positions);

    [[nodiscard]] std::uint64_t positions() const;
    [[nodiscard]] EngineKind engine() const;
    /// Null if the game has none.
    [[nodiscard]] BoardSearch* boards() const { return boards_.get(); }

private:
    enum class Stage : std::uint8_t { none, python_briefly, native, python };

    ShortGame by_rules(const Value& position, const SumState& all);
    ShortGame by_graph(const Value& position);
    /// Throws BadInput if `canonical` changes the value of a position near `start`.
    void check_canonical(const Value& start);
    void advance(const SumState& all);

    GameSum game_sum_;
    GameStore& store_;
    std::optional<EngineChain> nimbers_;
    std::unique_ptr<BoardSearch> boards_;
    bool evaluated_ = false;
    bool checked_ = false;
    Stage stage_ = Stage::none;
    std::optional<Budget::Clock::duration> slice_;
    std::string why_not_native_;
    std::unique_ptr<SumGraph> graph_;
    std::optional<detail::GraphValues> graph_values_;
};

/// A Valuer for each game of a sum.
class SumValuer {
public:
    SumValuer(const GameSum& game_sum, GameStore& store);

    /// Games with the same sum as `state`.
    std::vector<ShortGame> values(const SumState& state);
    [[nodiscard]] BoardSearch* boards(const Part& part) const {
        return valuers_[part.game].boards();
    }

    [[nodiscard]] std::uint64_t positions() const;
    /// Native unless some game ran in CPython.
    [[nodiscard]] EngineKind engine() const;

private:
    std::deque<Valuer> valuers_;
};

}  // namespace grundy::app
