// The canonical forms of one game's positions, by the fastest means that can find them:
//
//     Grundy values, or a board search -> CPython, briefly -> native code -> CPython to the end
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/board_search.hpp"
#include "analysis/match_graph.hpp"
#include "analysis/rater.hpp"
#include "grundy/partizan/graph_values.hpp"
#include "grundy/partizan/short_game.hpp"
#include "os/errors.hpp"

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
    /// Rater::rate does.
    std::vector<ShortGame> values(const std::vector<Value>& positions);

    [[nodiscard]] std::uint64_t positions() const;
    [[nodiscard]] Engine engine() const;
    /// Null if the game has none.
    [[nodiscard]] BoardSearch* boards() const { return boards_.get(); }

private:
    enum class Stage : std::uint8_t { none, python_briefly, native, python };

    ShortGame by_rules(const Value& position, const Situation& all);
    ShortGame by_graph(const Value& position);
    void advance(const Situation& all);

    Match match_;
    GameStore& store_;
    std::optional<Rater> nimbers_;
    std::unique_ptr<BoardSearch> boards_;
    bool rated_ = false;
    Stage stage_ = Stage::none;
    std::optional<Budget::Clock::duration> patience_;
    std::string why_not_native_;
    std::unique_ptr<MatchGraph> graph_;
    std::optional<detail::GraphValues> graph_values_;
};

/// A Valuer for each game of a match.
class MatchValuer {
public:
    MatchValuer(const Match& match, GameStore& store);

    /// Games with the same sum as `situation`.
    std::vector<ShortGame> values(const Situation& situation);
    [[nodiscard]] BoardSearch* boards(const Part& part) const {
        return valuers_[part.game].boards();
    }

    [[nodiscard]] std::uint64_t positions() const;
    /// Native unless some game ran in CPython.
    [[nodiscard]] Engine engine() const;

private:
    std::deque<Valuer> valuers_;
};

}  // namespace grundy::app
