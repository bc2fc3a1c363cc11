// A game whose rules are a C++ file.
#pragma once

#include <limits>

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
    /// Throws TooManyMoves once more have been counted than `allow_moves` said.
    void count_moves(std::int64_t count) {
        moves_ += count;
        if (moves_ > max_moves_) throw TooManyMoves("the search is too large");
    }
    [[nodiscard]] std::int64_t moves() const { return moves_; }
    void allow_moves(std::int64_t more) { max_moves_ = moves_ + more; }

private:
    /// Nothing if it has more than `max_moves`.
    std::optional<Probe> probe(const Value& position, Player mover, std::uint64_t max_moves);

    const CppRules& rules_;
    LoadedRules loaded_;
    std::vector<abi::Word> input_;
    std::int64_t moves_ = 0;
    std::int64_t max_moves_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace grundy::app
