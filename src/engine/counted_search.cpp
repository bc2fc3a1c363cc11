#include "engine/counted_search.hpp"

#include "base/errors.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t price_of_a_step = 16;

std::vector<std::unique_ptr<RulesGraph>> only(std::unique_ptr<RulesGraph> graph) {
    std::vector<std::unique_ptr<RulesGraph>> graphs;
    graphs.push_back(std::move(graph));
    return graphs;
}

}  // namespace

class CountedSearch::ChargedGraph final : public RulesGraph {
public:
    ChargedGraph(RulesGraph& graph, Prices prices, WorkMeter& meter)
        : graph_(graph), prices_(prices), meter_(meter) {}

    [[nodiscard]] std::size_t size() const override { return graph_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        const std::int64_t room = meter_.room_for(prices_.move);
        const std::int64_t before = std::ssize(words);
        graph_.limit_moves(room);
        try {
            graph_.expand(position, mover, words);
        } catch (const TooManyMoves&) {
            meter_.add(room * prices_.move);
            throw TooLarge();
        }
        meter_.charge(prices_.position + (std::ssize(words) - before) * prices_.move);
    }

    void count_steps(std::size_t steps) override {
        meter_.charge(static_cast<std::int64_t>(steps) * price_of_a_step);
    }

    Result result(PositionId id, Player mover) override { return graph_.result(id, mover); }
    std::int64_t score(PositionId id) override { return graph_.score(id); }
    PositionId intern(const Value& position) override { return graph_.intern(position); }
    Value position(PositionId id) override { return graph_.position(id); }

private:
    RulesGraph& graph_;
    Prices prices_;
    WorkMeter& meter_;
};

struct CountedSearch::Search {
    Search(GameSum played, SumGraph& graph)
        : game_sum(std::move(played)), search(game_sum, graph) {}

    GameSum game_sum;
    GraphSearch search;
};

CountedSearch::CountedSearch(std::shared_ptr<Game> game, std::unique_ptr<RulesGraph> graph,
                             EngineKind engine, Prices prices, WorkMeter& meter)
    : game_(std::move(game)),
      graph_(std::move(graph)),
      meter_(meter),
      charged_(only(std::make_unique<ChargedGraph>(*graph_, prices, meter)), engine) {}

CountedSearch::~CountedSearch() = default;

GraphSearch& CountedSearch::search_of(Kind kind) {
    if (!searches_.at(kind)) {
        Settings settings;
        settings.outcome_only = kind == pruned;
        searches_.at(kind) = std::make_unique<Search>(
            GameSum({game_.get()}, std::move(settings), kind == sums), charged_);
    }
    return searches_.at(kind)->search;
}

Evaluation CountedSearch::evaluate(std::span<const PositionId> parts, Player mover,
                                   bool outcome_only) {
    const RulesFile& file = game_->file();
    try {
        if (file.splits || parts.size() != 1) return search_of(sums).evaluate(parts, mover);
        GraphSearch& full = search_of(single);
        const bool prunes = outcome_only && !file.scoring && !full.has_solved(parts, mover);
        return (prunes ? search_of(pruned) : full).evaluate(parts, mover);
    } catch (const UnsolvableGame&) {
        throw Unknown("there is no method for a scoring game with cycles");
    }
}

std::optional<Evaluation> CountedSearch::known(PositionId position, Player mover) {
    const std::span<const PositionId> parts(&position, 1);
    for (const std::unique_ptr<Search>& each : searches_) {
        if (!each || !each->search.has_solved(parts, mover)) continue;
        meter_.allow(1000);  // a search may first try a method that turns out not to apply
        try {
            return each->search.evaluate(parts, mover);
        } catch (const TooLarge&) {
            continue;
        }
    }
    return std::nullopt;
}

bool CountedSearch::is_sided() const {
    const RulesFile& file = game_->file();
    return file.partizan || file.scoring || file.has_result || game_->endless();
}

}  // namespace grundy::app
