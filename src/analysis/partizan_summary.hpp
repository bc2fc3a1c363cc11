// What `value` and `calc` tell of a game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grundy/partizan/short_game.hpp"
#include "grundy/partizan/thermograph.hpp"

namespace grundy::app {

/// Whatever passed a limit is left out, and `missing` says why.
struct ValueSummary {
    std::optional<std::string> canonical;
    OutcomeClass outcome = OutcomeClass::previous;
    Dyadic left_stop;
    Dyadic right_stop;
    std::uint64_t birthday = 0;
    std::optional<Thermograph> thermograph;  ///< the mean and the temperature need it
    Dyadic mean;
    Dyadic temperature;
    std::optional<std::string> atomic_weight;
    std::string missing;
};

ValueSummary summarize_value(ShortGame game);

}  // namespace grundy::app
