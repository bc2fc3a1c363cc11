// One lowering of the rules, which serves many settings of the parameters with no call to Python.
#pragma once

#include "engine/guarded/guarded_graph.hpp"
#include "rules/lowering.hpp"

namespace grundy::app {

/// `values` are the command line's. They must agree with `game` on all parameters but the symbolic.
class LoweredRules {
public:
    /// Covers the forms of `parts`, and all that play leads to. Lowers `start` and `valid` too if
    /// it can, for values with the names of `example`. Throws Unsupported.
    LoweredRules(std::shared_ptr<Game> game, std::vector<std::string> symbolic,
                 const Value& example, std::span<const Value> parts);

    /// At the example's parameters. Its convention is that of every setting.
    [[nodiscard]] const std::shared_ptr<Game>& game() const { return game_; }

    // These throw NativeGaveUp wherever CPython must decide.

    [[nodiscard]] std::unique_ptr<RulesGraph> graph(const Value& values, TurnCounter count) const;
    [[nodiscard]] StartParts start(const Value& values, bool checks_valid,
                                   const TurnCounter& count);

    /// Whether `start` may answer for values with these names.
    [[nodiscard]] bool has_start_for(const Value& values) const;

private:
    struct Start {
        Value example;
        std::vector<std::size_t> places;  ///< of the symbolic integers, among the dict's items
        PreparedObligations loading, obligations;
        std::vector<std::pair<PreparedMove, std::vector<Symbolic>>> cases = {};
        std::optional<std::pair<PreparedObligations, IntegerFunction>> valid = {};
    };

    /// Returns the parts of its cases.
    std::vector<Symbolic> lower_start(const Lowering& lowering, const Value& example);

    std::shared_ptr<Game> game_;
    std::vector<std::string> symbolic_;
    std::optional<PreparedObligations> loading_;
    std::shared_ptr<const PreparedGame> moves_;
    std::optional<Start> start_;
    std::vector<std::int64_t> frame_;
    PreparedMove::Values values_;
};

}  // namespace grundy::app
