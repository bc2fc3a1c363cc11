// A game's situations with every move rated, for what is shown away from the solver.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/best_play.hpp"

namespace grundy::app {

class Atlas {
public:
    struct Road {
        Play play;
        std::vector<std::size_t> targets;  ///< one place; or, where values add, one for each part
        Outcome outcome;                   ///< for the player who makes the move
        bool best;
    };

    struct Place {
        Situation situation;
        Rating rating;
        std::vector<Road> roads;
    };

    /// With `by_parts`, the parts of a sum that has a Grundy value are charted one by one.
    Atlas(Rater& rater, bool by_parts) : rater_(rater), by_parts_(by_parts) {}

    /// Charts all that `start` can reach, and returns its places. Each place and each road takes
    /// one from `room`. If that runs out, it returns nothing and the atlas is as it was.
    std::optional<std::vector<std::size_t>> chart(const Situation& start, std::size_t& room);

    [[nodiscard]] const std::vector<Place>& places() const { return places_; }
    /// Whether a place's mover means something. If not, one place serves both players.
    [[nodiscard]] bool is_sided() const;

private:
    std::vector<std::size_t> places_of(Situation situation, bool adds);

    Rater& rater_;
    bool by_parts_;
    std::vector<Place> places_;
    std::map<Value, std::size_t> numbers_;
};

}  // namespace grundy::app
