#include "analysis/atlas.hpp"

#include <algorithm>

namespace grundy::app {

bool Atlas::is_sided() const {
    const Match& match = rater_.match();
    return match.traits.partizan || match.traits.results || match.scoring ||
           match.traits.convention.endless.has_value();
}

std::optional<std::vector<std::size_t>> Atlas::chart(const Situation& start, std::size_t& room) {
    const std::size_t known = places_.size();
    const bool adds = by_parts_ && rater_.match().traits.sums && rater_.rate(start).grundy;
    const std::vector<std::size_t> first = places_of(start, adds);
    for (std::size_t i = known; i < places_.size() && room > 0; ++i) {
        const Situation here = places_[i].situation;
        places_[i].rating = rater_.rate(here);
        if (--room == 0) break;
        for_each_rated_play(rater_, here, [&](RatedPlay&& rated) {
            auto targets = places_of(situation_after(here, rated.play), adds);
            places_[i].roads.push_back(
                {std::move(rated.play), std::move(targets), rated.outcome, rated.best});
            return --room > 0;
        });
    }
    if (room > 0) return first;
    places_.resize(known);
    std::erase_if(numbers_, [&](const auto& entry) { return entry.second >= known; });
    return std::nullopt;
}

std::vector<std::size_t> Atlas::places_of(Situation situation, bool adds) {
    std::vector<std::size_t> found;
    if (adds) {
        for (Part& part : situation.parts)
            found.push_back(places_of({{std::move(part)}}, false)[0]);
        return found;
    }
    if (!is_sided()) situation.mover = Player::left;
    const auto [entry, added] = numbers_.try_emplace(situation_key(situation), places_.size());
    if (added) places_.push_back({std::move(situation), {}, {}});
    return {entry->second};
}

}  // namespace grundy::app
