// Evaluates starts of C++ rules within a count of moves. Work is not counted in seconds, so that
// the same question gets the same tables and tests on any machine.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/engine_chain.hpp"

namespace grundy::app {

/// Keeps what it has solved for recent settings of the parameters. `values` are the command line's.
class BoundedSearch {
public:
    /// Requires C++ rules.
    BoundedSearch(Worker& worker, RulesFile file, Settings settings);

    /// Valid until a call with other parameters.
    Game& game(const Value& values) { return *setting_of(values).game; }
    /// Nothing if it needs more than `max_moves`.
    std::optional<Evaluation> evaluate(const Value& values, std::int64_t max_moves);
    /// The moves that it has examined, and some for each game that it has opened.
    [[nodiscard]] std::int64_t work() const { return work_; }

private:
    struct Setting {
        std::unique_ptr<Game> game;
        std::optional<EngineChain> engines;
    };

    Setting& setting_of(const Value& values);

    Worker& worker_;
    RulesFile file_;
    Settings settings_;
    std::map<Value, Setting> kept_;  ///< by the values of the parameters
    std::int64_t work_ = 0;
    std::int64_t kept_since_ = 0;
};

}  // namespace grundy::app
