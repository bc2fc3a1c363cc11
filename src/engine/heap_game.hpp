// A GAME that is a take-and-break game: its values, its period and its checkpoint.
#pragma once

#include <memory>
#include <optional>

#include "base/interrupt.hpp"
#include "engine/settings.hpp"
#include "grundy/core/budget.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "grundy/heap/heap_values.hpp"
#include "grundy/heap/period.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// Members that compute throw LimitReached, after saving the checkpoint, and may throw NativeGaveUp
/// as `heap_shape` says.
class HeapGame {
public:
    /// Null unless `game` has the shape, and that passes a check against CPython which includes the
    /// positions `asked`. Throws BadInput if a checkpoint is asked for and cannot be used. `game`
    /// must outlive the result.
    static std::unique_ptr<HeapGame> open(Game& game, const Settings& settings,
                                          std::vector<Value> asked = {});

    HeapGame(Game& game, Settings settings, HeapRules rules, HeapValues known);

    [[nodiscard]] Game& game() const { return game_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Budget& budget() const { return game_.worker().budget(); }
    [[nodiscard]] const HeapRules& rules() const { return solver_.rules(); }
    [[nodiscard]] const HeapValues& values() const { return solver_.values(); }
    /// How many values `seek_period` has looked at.
    [[nodiscard]] Heap examined() const { return examined_; }
    /// The period, once `seek_period` has proved it.
    [[nodiscard]] const std::optional<Period>& period() const { return period_; }

    /// Computes the values of all heaps below `count`.
    void extend(Heap count);

    /// Computes values until they prove a period, or until there are `most`.
    const std::optional<Period>& seek_period(Heap most);

    /// Whether --method prefers a period for this heap, if one is proved with fewer values. Heaps
    /// that CPython could reach are searched, so that no answer depends on which engine gave it.
    [[nodiscard]] bool prefers_period(Heap heap) const;

    /// Makes `value` answer up to `heap`. True if that heap's value rests on the period. Throws
    /// Unknown under --method law if no period can be proved.
    bool reach(Heap heap);

    /// Requires `reach` of this heap or a larger one.
    [[nodiscard]] Nimber value(Heap heap) const {
        return heap < values().size() || !period_ ? values()[heap] : period_->value(values(), heap);
    }

    /// Nothing unless `size` is a heap of 63 bits whose value needs no more work.
    [[nodiscard]] std::optional<Nimber> known_value(const Value& size) const;

private:
    /// With a checkpoint, makes a signal cancel the budget, so that the values are saved first.
    [[nodiscard]] std::unique_ptr<DelayInterrupt> save_if_interrupted() const;
    void compute(Heap count);
    void save();

    Game& game_;
    Settings settings_;
    HeapSolver solver_;
    std::optional<Period> period_;
    Heap examined_ = 0;
    Heap saved_;
    bool save_failed_ = false;
    Budget::Clock::time_point opened_ = Budget::Clock::now();
    Budget::Clock::time_point next_save_ = opened_ + std::chrono::seconds(1);
};

}  // namespace grundy::app
