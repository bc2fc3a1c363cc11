// The graph of a game whose rules run in CPython.
#pragma once

#include <memory>

#include "rules/game.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

enum class PythonGraphUse : std::uint8_t {
    one_search,   ///< positions go through the rules' `canonical`
    many_starts,  ///< they stay as they are yielded, and CPython runs well ahead of the search
};

/// A game has one such graph at a time: making another ends the last.
std::unique_ptr<RulesGraph> python_graph(Game& game,
                                         PythonGraphUse use = PythonGraphUse::one_search);

/// In a Python graph, points and scores from this up are tokens for `wide_number`.
inline constexpr std::int64_t first_wide_token = std::int64_t{1} << 62;

Value wide_number(Worker& worker, std::int64_t token);

}  // namespace grundy::app
