#include "engine/sum_graph.hpp"

#include "engine/cpp_graph.hpp"
#include "engine/move_check.hpp"
#include "engine/native/native_graph.hpp"
#include "rules/python_graph.hpp"

namespace grundy::app {

SumGraph::SumGraph(std::vector<std::unique_ptr<RulesGraph>> graphs, EngineKind engine)
    : graphs_(std::move(graphs)), engine_(engine), shared_ids_(graphs_.size()) {}

detail::Graph& SumGraph::graph() {
    if (graphs_.size() == 1) return *graphs_[0];
    return *this;
}

std::vector<PositionId> SumGraph::intern(const std::vector<Part>& parts) {
    std::vector<PositionId> ids;
    ids.reserve(parts.size());
    for (const Part& part : parts) {
        const PositionId id = graphs_[part.game]->intern(part.position);
        ids.push_back(graphs_.size() == 1 ? id : shared_id(part.game, id));
    }
    return ids;
}

Part SumGraph::part(PositionId id) {
    const Origin origin = graphs_.size() == 1 ? Origin{0, id} : origins_[id];
    return {origin.game, graphs_[origin.game]->position(origin.id)};
}

void SumGraph::expand(PositionId position, Player mover, detail::OptionWords& words) {
    const Origin origin = origins_[position];
    const std::size_t begin = words.size();
    graphs_[origin.game]->expand(origin.id, mover, words);
    detail::for_each_packed(std::span(words).subspan(begin), [&](const detail::Option& option) {
        for (const PositionId& part : option.parts) {
            words[static_cast<std::size_t>(&part - words.data())] = shared_id(origin.game, part);
        }
    });
}

Result SumGraph::result(PositionId position, Player mover) {
    return graphs_[origins_[position].game]->result(origins_[position].id, mover);
}

std::int64_t SumGraph::score(PositionId position) {
    return graphs_[origins_[position].game]->score(origins_[position].id);
}

PositionId SumGraph::shared_id(std::size_t game, PositionId id) {
    constexpr PositionId unnumbered = ~PositionId{0};
    std::vector<PositionId>& ids = shared_ids_[game];
    if (id >= ids.size()) ids.resize(graphs_[game]->size(), unnumbered);
    if (ids[id] == unnumbered) {
        if (origins_.size() == detail::max_positions) throw LimitReached(Limit::positions);
        ids[id] = static_cast<PositionId>(origins_.size());
        origins_.push_back({static_cast<std::uint32_t>(game), id});
    }
    return ids[id];
}

std::unique_ptr<SumGraph> python_sum_graph(const GameSum& game_sum) {
    std::vector<std::unique_ptr<RulesGraph>> graphs;
    graphs.reserve(game_sum.games.size());
    for (Game* game : game_sum.games) {
        graphs.push_back(game->file().cpp ? cpp_graph(*game, first_wide_token - 1)
                                          : python_graph(*game));
    }
    return std::make_unique<SumGraph>(std::move(graphs), EngineKind::python);
}

std::unique_ptr<SumGraph> native_sum_graph(const GameSum& game_sum, const SumState& first,
                                           Compiling compiling) {
    std::vector<std::unique_ptr<RulesGraph>> graphs;
    for (std::size_t game = 0; game < game_sum.games.size(); ++game) {
        Game& played = *game_sum.games[game];
        if (played.file().cpp) {
            graphs.push_back(cpp_graph(played));
            continue;
        }
        const std::vector<Value> starts = positions_in(first, game);
        auto rules = compile_rules(played, starts, compiling);
        if (!rules) return nullptr;
        check_moves(played, *rules, starts, game_sum.settings);
        graphs.push_back(graph_of(std::move(*rules), played.file(), game_sum.settings.threads,
                                  game_sum.budget()));
    }
    return std::make_unique<SumGraph>(std::move(graphs), EngineKind::native);
}

}  // namespace grundy::app
