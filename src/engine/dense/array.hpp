// The cells of one box, solved by a generated loop.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/library.hpp"
#include "engine/dense/box.hpp"
#include "engine/dense/sweep.hpp"

namespace grundy::app::dense {

/// What is wanted of each cell. Sums need nimbers, and have no remoteness.
struct Goal {
    bool nimbers = false;
    bool remoteness = false;
    bool sums = false;
    bool results = false;
    bool misere = false;
    bool outcomes = true;  ///< false only of the array that holds another's values

    /// While Grundy values are below 255.
    [[nodiscard]] int cell_bytes() const {
        return (nimbers ? 1 : 0) + (remoteness ? 4 : outcomes ? 1 : 0);
    }
};

/// Ways to save memory or time that spoil cells if the moves are not as expected.
struct Shortcuts {
    /// If not 0, no move goes back further along the first axis, so older cells may be forgotten.
    Int reach = 0;
    /// No move goes forward along the last axis, so a second thread may take the ends of the rows.
    bool halves = false;
    /// Failing that, a second thread may find the Grundy values, which remoteness does not need.
    bool values_apart = false;
};

/// Whether an array can be made of the box, within the memory limit.
bool is_affordable(const Box& box, const Goal& goal, const Budget& budget,
                   Shortcuts shortcuts = {});

/// Whether the loop that an array would begin with is in the cache.
bool is_cached(const Plan& plan, const Box& box, const Goal& goal, Shortcuts shortcuts);

class Array {
public:
    /// Solves every cell. Requires an affordable box. Throws NativeGaveUp and LimitReached.
    Array(const Plan& plan, Box box, const Goal& goal, Shortcuts shortcuts);

    [[nodiscard]] bool is_halved() const { return sweeps_.size() == 2; }
    [[nodiscard]] bool used_two_threads() const { return is_halved() || values_apart_; }
    /// The cells that it still has.
    [[nodiscard]] const Box& box() const { return box_; }
    /// How many it has solved.
    [[nodiscard]] Int size() const { return size_; }

    /// See `Worths`. Nothing else means anything of a spoilt cell.
    [[nodiscard]] bool spoilt(Int cell) const;
    [[nodiscard]] std::uint32_t value(Int cell) const;
    /// Requires a goal with sums: 0 or an `Ending`.
    [[nodiscard]] int ending(Int cell) const { return worth(cell); }
    /// These require a goal without sums.
    [[nodiscard]] Outcome outcome(Int cell) const;
    [[nodiscard]] std::uint64_t remoteness(Int cell) const;

private:
    [[nodiscard]] int worth(Int cell) const;
    /// Solves the rest of `box_`.
    void fill(const Plan& plan);
    /// False if the limit must be raised first.
    bool run_sweeps(Fill* loop);
    /// Moves `box_` on by `slices` of the first axis.
    void slide(Int slices);
    /// Raises the limit on values.
    void widen(Int limit);

    Box box_;
    Goal goal_;
    Budget& budget_;
    Int size_;
    Int capacity_ = 0;
    Int limit_;
    Pages values_;
    Pages worths_;
    std::unique_ptr<Array> values_apart_;
    std::vector<Sweep> sweeps_;
    std::string defined_;  ///< what `library_` was compiled with
    std::unique_ptr<Library> library_;
};

}  // namespace grundy::app::dense
