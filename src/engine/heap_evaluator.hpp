// Evaluates sums of heaps of take-and-break games.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/evaluator.hpp"
#include "engine/heap_game.hpp"
#include "grundy/heap/losing_heaps.hpp"

namespace grundy::app {

class HeapEvaluator final : public Evaluator {
public:
    /// `games` are those of the sum, opened.
    HeapEvaluator(const GameSum& game_sum, std::vector<std::unique_ptr<HeapGame>> games);

    Evaluation evaluate(const SumState& state) override;
    std::optional<Evaluation> known(const SumState& state) override;
    [[nodiscard]] bool knows_unreachable() const override { return true; }
    std::optional<Play> best_play(const SumState& state) override;
    [[nodiscard]] std::uint64_t positions() const override;
    [[nodiscard]] Method method() const override { return method_; }

private:
    /// Each part's heap, with its game computed that far. Sets `method_`.
    std::vector<Heap> reach(const SumState& state);
    Outcome outcome_by_sieve(const Part& part);
    std::optional<std::uint64_t> remoteness(const Part& part, Heap heap);
    /// Of one heap that never splits: the first move, by its take, to a heap that is `wanted`.
    std::optional<Play> first_take(const SumState& state,
                                   const std::function<bool(Heap left)>& wanted);
    std::optional<Play> best_take(const SumState& state, const Evaluation& evaluation);
    const std::vector<TakeRun>& takes_up_to(Heap heap);
    std::optional<Play> play_to(const SumState& state, std::size_t index, Heap heap, Nimber target);

    const GameSum& game_sum_;
    std::vector<std::unique_ptr<HeapGame>> games_;
    Method method_ = Method::search;
    // These serve a single heap that never splits.
    std::optional<LosingHeaps> sieve_;
    std::optional<Period> sieve_period_;
    std::vector<std::uint32_t> remoteness_;
    std::vector<TakeRun> takes_;  // all up to `takes_listed_`
    Heap takes_listed_ = 0;
};

}  // namespace grundy::app
