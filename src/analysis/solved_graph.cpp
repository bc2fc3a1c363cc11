#include "analysis/solved_graph.hpp"

#include <algorithm>

namespace grundy::app {

bool SolvedGraph::is_sided() const {
    const GameSum& game_sum = engines_.game_sum();
    return game_sum.traits.partizan || game_sum.traits.results || game_sum.scoring ||
           game_sum.traits.convention.endless.has_value();
}

std::optional<std::vector<std::size_t>> SolvedGraph::add_reachable(const SumState& start,
                                                                   std::size_t& room) {
    const std::size_t known = nodes_.size();
    const bool adds =
        by_parts_ && engines_.game_sum().traits.sums && engines_.evaluate(start).grundy;
    const std::vector<std::size_t> first = nodes_of(start, adds);
    for (std::size_t i = known; i < nodes_.size() && room > 0; ++i) {
        const SumState here = nodes_[i].state;
        nodes_[i].evaluation = engines_.evaluate(here);
        if (--room == 0) break;
        for_each_evaluated_play(engines_, here, [&](EvaluatedPlay&& evaluated) {
            auto targets = nodes_of(state_after(here, evaluated.play), adds);
            nodes_[i].edges.push_back(
                {std::move(evaluated.play), std::move(targets), evaluated.outcome, evaluated.best});
            return --room > 0;
        });
    }
    if (room > 0) return first;
    nodes_.resize(known);
    std::erase_if(numbers_, [&](const auto& entry) { return entry.second >= known; });
    return std::nullopt;
}

std::vector<std::size_t> SolvedGraph::nodes_of(SumState state, bool adds) {
    std::vector<std::size_t> found;
    if (adds) {
        for (Part& part : state.parts) found.push_back(nodes_of({{std::move(part)}}, false)[0]);
        return found;
    }
    if (!is_sided()) state.mover = Player::left;
    const auto [entry, added] = numbers_.try_emplace(state_key(state), nodes_.size());
    if (added) nodes_.push_back({std::move(state), {}, {}});
    return {entry->second};
}

}  // namespace grundy::app
