// The C++ text that solves a game's positions in a given order.
#pragma once

#include <string>

#include "engine/dense/flat_game.hpp"

namespace grundy::app::dense {

/// All but the definitions that runtime/dense/arrays.hpp asks of the command.
std::string loop_source(const FlatGame& game, const Order& order);

}  // namespace grundy::app::dense
