// Guarded moves made ready to be evaluated many times, in 64 bits.
//
// Each runs on a frame of integers: the values of the names that it was given, and then room for
// its loop variables. Each throws NativeGaveUp where a term is undefined or passes 64 bits.
#pragma once

#include "base/compiling.hpp"
#include "term/guarded.hpp"

namespace grundy::app {

/// Hears how many turns of loops are about to be taken, and may throw.
using TurnCounter = std::function<void(std::int64_t)>;

inline std::int64_t small_value(const IntegerFunction& function, const std::int64_t* frame) {
    std::int64_t value = 0;
    if (!function.small(frame, value)) throw NativeGaveUp("a term has no value in 64 bits");
    return value;
}

class PreparedScope {
public:
    PreparedScope(const Scope& scope, std::vector<std::string> names);

    /// The given names, and then those of the loops.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] std::size_t frame_size() const { return inner_slot_ + 1; }

    /// Calls `visit(low, high)` for each run of the innermost loop that is not empty. A scope with
    /// no loop has one run of one turn.
    template <class Visit>
    void for_each_run(std::int64_t* frame, const TurnCounter& count, const Visit& visit) const {
        if (guard_ && small_value(*guard_, frame) == 0) return;
        if (loops_.empty()) return visit(0, 0);
        run_loop(0, frame, count, visit);
    }

    /// Sets the innermost variable.
    void set(std::int64_t* frame, std::int64_t value) const { frame[inner_slot_] = value; }
    /// Calls `visit(turn)` at each point of a run that passes the guard. Turns count from 0.
    template <class Visit>
    void for_each_turn(std::int64_t* frame, std::int64_t low, std::int64_t high,
                       const Visit& visit) const {
        const bool is_guarded = !loops_.empty() && loops_.back().guard;
        for (std::int64_t turn = 0; turn <= high - low; ++turn) {
            set(frame, low + turn);
            if (!is_guarded || small_value(*loops_.back().guard, frame) != 0) visit(turn);
        }
    }

private:
    struct PreparedLoop {
        IntegerFunction low, high;
        std::optional<IntegerFunction> guard;
    };

    template <class Visit>
    void run_loop(std::size_t depth, std::int64_t* frame, const TurnCounter& count,
                  const Visit& visit) const {
        const PreparedLoop& loop = loops_[depth];
        const std::int64_t low = small_value(loop.low, frame);
        const std::int64_t high = small_value(loop.high, frame);
        if (low > high) return;
        const std::int64_t turns = turns_between(low, high);
        count(turns);
        if (depth + 1 == loops_.size()) return visit(low, high);
        for (std::int64_t turn = 0; turn < turns; ++turn) {
            frame[inner_slot_ + 1 - loops_.size() + depth] = low + turn;
            if (!loop.guard || small_value(*loop.guard, frame) != 0) {
                run_loop(depth + 1, frame, count, visit);
            }
        }
    }
    static std::int64_t turns_between(std::int64_t low, std::int64_t high);

    std::vector<std::string> names_;
    std::optional<IntegerFunction> guard_;
    std::vector<PreparedLoop> loops_;
    std::size_t inner_slot_ = 0;
};

class PreparedObligations {
public:
    PreparedObligations(const std::vector<Obligation>& obligations,
                        const std::vector<std::string>& names);

    [[nodiscard]] std::size_t frame_size() const { return frame_size_; }
    /// Throws NativeGaveUp unless all are met.
    void require(std::int64_t* frame, const TurnCounter& count) const;

private:
    std::vector<std::pair<PreparedScope, IntegerFunction>> obligations_;
    std::size_t frame_size_;
};

class PreparedMove {
public:
    /// What one point of the scope gives.
    struct Values {
        std::vector<std::int64_t> integers;  ///< of each part in turn
        std::vector<std::int64_t> copies;    ///< empty if each part occurs once
        std::int64_t gain = 0;
        std::vector<std::int64_t> first, step;  ///< scratch space
    };

    PreparedMove(const GuardedMove& move, const std::vector<std::string>& names);

    [[nodiscard]] std::size_t frame_size() const { return scope_.frame_size(); }

    /// Fills in `values` and calls `visit()`, at each point of the scope.
    template <class Visit>
    void for_each(std::int64_t* frame, const TurnCounter& count, Values& values,
                  const Visit& visit) const {
        const std::size_t size = integers_.size();
        scope_.for_each_run(frame, count, [&](std::int64_t low, std::int64_t high) {
            values.integers.resize(size);
            values.copies.resize(copies_.size());
            values.gain = 0;
            const bool by_steps =
                is_linear_ && high - low > 2 && find_steps(frame, low, high, values);
            scope_.for_each_turn(frame, low, high, [&](std::int64_t turn) {
                for (std::size_t i = 0; i < size; ++i) {
                    values.integers[i] = by_steps ? values.first[i] + values.step[i] * turn
                                                  : small_value(integers_[i], frame);
                }
                for (std::size_t i = 0; i < copies_.size(); ++i) {
                    values.copies[i] = small_value(copies_[i], frame);
                }
                if (gain_) values.gain = small_value(*gain_, frame);
                visit();
            });
        });
    }

private:
    /// False unless each integer, and its change over the run, fits 64 bits.
    bool find_steps(std::int64_t* frame, std::int64_t low, std::int64_t high, Values& values) const;

    PreparedScope scope_;
    std::vector<IntegerFunction> integers_, copies_;
    std::optional<IntegerFunction> gain_;
    bool is_linear_ = false;  ///< whether every integer is, in the innermost variable
};

}  // namespace grundy::app
