// Reads a move in the rules' own words.
#pragma once

#include <string>

#include "engine/game_sum.hpp"

namespace grundy::app {

/// A few `name=value` words: loop variables of the move, arguments of a position that it leaves,
/// or `part=2` of a sum. A lone value stands for the move's only loop variable or argument.
class TypedMove {
public:
    explicit TypedMove(const std::string& typed);

    [[nodiscard]] bool matches(const RulesFile& file, const Play& play) const;

private:
    /// (name, value), the value without spaces, quotes or brackets. The name may be empty.
    std::vector<std::pair<std::string, std::string>> words_;
};

}  // namespace grundy::app
