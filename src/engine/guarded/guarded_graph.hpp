// The graph of a game's guarded moves, listed in this process with no compiler.
#pragma once

#include <memory>

#include "engine/guarded/prepared.hpp"
#include "rules/rules_graph.hpp"

namespace grundy::app {

/// Serves every setting of the symbolic parameters.
class PreparedGame {
public:
    /// `scores` has one for each state in turn, or is empty if all scores are 0.
    explicit PreparedGame(const GuardedGame& game, const std::vector<GuardedTerm>& scores = {});

    struct Target {
        std::uint32_t state;
        std::uint32_t integers;
    };
    struct Move {
        PreparedMove prepared;
        std::vector<Target> parts;
        bool again;
        bool is_plain;  ///< to one part, with no gain and no extra turn
    };
    struct State {
        Symbolic form;
        std::size_t integers;
        PreparedObligations obligations;
        std::vector<Move> left = {}, right = {};
        std::vector<std::pair<Result, IntegerFunction>> results = {};
        std::optional<std::pair<PreparedObligations, IntegerFunction>> score = {};
    };

    std::vector<State> states;
    bool partizan;
    bool has_results = false;
    std::size_t max_integers = 0;
    std::size_t frame_size = 0;
};

/// `parameters` are the values of `GuardedGame::parameters`, which must meet what loading the file
/// requires. A member throws NativeGaveUp at a position of another form, or where an obligation
/// fails or an integer passes 64 bits. The graph stays usable after any exception.
std::unique_ptr<RulesGraph> guarded_graph(std::shared_ptr<const PreparedGame> game,
                                          std::vector<std::int64_t> parameters, TurnCounter count);

/// The form with these integers in place of its terms. `integers` moves past them.
Value value_with(const Symbolic& form, const std::int64_t*& integers);

}  // namespace grundy::app
