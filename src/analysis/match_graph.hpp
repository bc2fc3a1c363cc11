// All the games of a match as one graph.
#pragma once

#include <memory>
#include <vector>

#include "analysis/match.hpp"
#include "compile/native.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

class MatchGraph final : private detail::Graph {
public:
    /// One graph for each game of the match.
    MatchGraph(std::vector<std::unique_ptr<RulesGraph>> graphs, Engine engine);

    /// What to search. A single game's own graph, with nothing in between.
    [[nodiscard]] detail::Graph& graph();
    [[nodiscard]] Engine engine() const { return engine_; }

    std::vector<PositionId> intern(const std::vector<Part>& parts);
    Part part(PositionId id);

private:
    struct Origin {
        std::uint32_t game;
        PositionId id;
    };

    [[nodiscard]] std::size_t size() const override { return origins_.size(); }
    void expand(PositionId position, Player mover, detail::OptionWords& words) override;
    Result result(PositionId position, Player mover) override;
    std::int64_t score(PositionId position) override;
    PositionId shared_id(std::size_t game, PositionId id);

    std::vector<std::unique_ptr<RulesGraph>> graphs_;
    Engine engine_;
    std::vector<Origin> origins_;
    std::vector<std::vector<PositionId>> shared_ids_;
};

std::unique_ptr<MatchGraph> python_match_graph(const Match& match);

/// Null if it is not cached and must be. Throws NativeGaveUp.
std::unique_ptr<MatchGraph> native_match_graph(const Match& match, const Situation& first,
                                               Compiling compiling);

}  // namespace grundy::app
