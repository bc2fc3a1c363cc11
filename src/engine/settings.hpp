// How the user wants a question answered.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "grundy/core/outcome.hpp"

namespace grundy::app {

enum class EngineKind : std::uint8_t { automatic, python, native };
enum class Method : std::uint8_t { automatic, search, law, guess };

struct Settings {
    bool misere = false;
    Player first = Player::left;
    bool outcome_only = false;
    int threads = 1;
    EngineKind engine = EngineKind::automatic;
    Method method = Method::automatic;  ///< never `guess`, which only an answer can be
    bool trust_guess = false;
    std::string checkpoint;  ///< the file of --checkpoint, or empty
    /// Tells the user one line that is not the answer. Any thread may call it.
    std::function<void(const std::string&)> note = [](const std::string&) {};
    /// The same for a fault of ours, which is told even where notes are not.
    std::function<void(const std::string&)> report_fault = [](const std::string&) {};
};

}  // namespace grundy::app
