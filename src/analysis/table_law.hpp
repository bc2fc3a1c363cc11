// The law of rules that can be run but not read: it is guessed from tables, and never proved.
#pragma once

#include <string>
#include <vector>

#include "engine/settings.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// The JSON of `grundy law`, over `name=range` words.
Value law_from_tables(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                      const Settings& settings);

}  // namespace grundy::app
