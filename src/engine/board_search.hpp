// The library's searches for the built-in board games.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "grundy/partizan/short_game.hpp"
#include "rules/game.hpp"

namespace grundy::app {

class BoardSearch {
public:
    virtual ~BoardSearch() = default;
    /// Nothing if the position is too large or not a board: then the rules must be run.
    virtual std::optional<ShortGame> value(const Value& position) = 0;
    /// By how many cells the position passes the size at which values grow slow to find.
    [[nodiscard]] virtual std::ptrdiff_t excess(const Value& position) const = 0;
    /// Whether `mover` wins position + rest, or nothing, as for `value`.
    virtual std::optional<bool> wins(const Value& position, ShortGame rest, Player mover) = 0;
    [[nodiscard]] virtual std::uint64_t positions() const = 0;
};

/// Only built-in games have one: a user's file may say anything, whatever its name.
bool has_board_search(const RulesFile& file);

/// Null if `file` has none.
std::unique_ptr<BoardSearch> board_search(const RulesFile& file, GameStore& store);

}  // namespace grundy::app
