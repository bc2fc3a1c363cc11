// A game whose rules are a C++ file.
#pragma once

#include "rules/cpp/loaded_rules.hpp"
#include "rules/game.hpp"
#include "rules/probes.hpp"

namespace grundy::app {

class CppGame final : public Game {
public:
    CppGame(Worker& worker, RulesFile rules, const Value& values, bool misere);

    std::vector<Value> start(const Value& values) override;
    bool valid(const Value& values) override;
    std::string valid_run(const Value& values, const std::string& name,
                          std::int64_t count) override;
    Result result(const Value& position) override;
    std::optional<std::string> show(const Value& position) override;
    void for_each_move(const Value& position, Player mover,
                       const std::function<bool(Move&&)>& visit) override;

    /// As `probe_rules`, but only where play reaches.
    std::vector<Probe> probes(std::span<const Value> starts, Player mover, ProbeEffort effort);

    // For searches, which keep positions as words.
    [[nodiscard]] LoadedRules& loaded() { return loaded_; }
    /// Runs the rules on a position.
    std::int64_t run(abi::Task task, const Value& position);
    [[nodiscard]] Value position_at(const abi::Word* words) const;

private:
    /// Nothing if it has more than `max_moves`.
    std::optional<Probe> probe(const Value& position, Player mover, std::uint64_t max_moves);

    const CppRules& rules_;
    LoadedRules loaded_;
    std::vector<abi::Word> input_;
};

}  // namespace grundy::app
