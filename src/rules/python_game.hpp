// A game whose rules run in CPython.
#pragma once

#include "rules/game.hpp"

namespace grundy::app {

class PythonGame final : public Game {
public:
    PythonGame(Worker& worker, RulesFile rules, const Value& values, bool misere);
    ~PythonGame() override;

    [[nodiscard]] std::int64_t handle() const { return handle_; }

    std::vector<Value> start(const Value& values) override;
    bool valid(const Value& values) override;
    std::vector<StartParts> starts(std::span<const Value> values, bool checks_valid) override;
    std::string valid_run(const Value& values, const std::string& name,
                          std::int64_t count) override;
    Result result(const Value& position) override;
    std::optional<std::string> show(const Value& position) override;
    /// Moves are fetched in growing batches, so an early stop is cheap.
    void for_each_move(const Value& position, Player mover,
                       const std::function<bool(Move&&)>& visit) override;

private:
    std::int64_t handle_ = 0;
};

/// For the functions of rules/python_client.hpp. Requires rules in Python.
inline std::int64_t python_handle(const Game& game) {
    return dynamic_cast<const PythonGame&>(game).handle();
}

}  // namespace grundy::app
