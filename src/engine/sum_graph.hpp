// All the games of a sum as one graph.
#pragma once

#include <memory>
#include <vector>

#include "engine/game_sum.hpp"
#include "engine/native/compile_rules.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

class SumGraph final : private detail::Graph {
public:
    /// One graph for each game of the sum.
    SumGraph(std::vector<std::unique_ptr<RulesGraph>> graphs, EngineKind engine);

    /// What to search. A single game's own graph, with nothing in between.
    [[nodiscard]] detail::Graph& graph();
    [[nodiscard]] EngineKind engine() const { return engine_; }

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
    EngineKind engine_;
    std::vector<Origin> origins_;
    std::vector<std::vector<PositionId>> shared_ids_;
};

/// In both of these, C++ rules run as they are.
std::unique_ptr<SumGraph> python_sum_graph(const GameSum& game_sum);

/// Null if it is not cached and must be. Throws NativeGaveUp.
std::unique_ptr<SumGraph> native_sum_graph(const GameSum& game_sum, const SumState& first,
                                           Compiling compiling);

}  // namespace grundy::app
