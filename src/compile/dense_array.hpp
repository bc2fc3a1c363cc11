// The cells of one box, solved by a generated loop.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compile/dense_box.hpp"
#include "compile/dense_pages.hpp"
#include "compile/library.hpp"

namespace grundy::app::dense {

/// What is wanted of each cell. Sums need nimbers, and have no remoteness.
struct Goal {
    bool nimbers = false;
    bool remoteness = false;
    bool sums = false;
    bool results = false;
    bool misere = false;

    /// While Grundy values are below 255.
    [[nodiscard]] int cell_bytes() const { return (nimbers ? 1 : 0) + (remoteness ? 4 : 1); }
};

/// Whether an array can be made of the box, within the memory limit; see `Array` for `reach`.
bool is_affordable(const Box& box, const Goal& goal, const Budget& budget, Int reach = 0);

/// Whether the loop that an array would begin with is in the cache.
bool is_cached(const Plan& plan, const Order& order, const Goal& goal);

class Array : private Job {
public:
    /// Solves every cell. If `reach` is not 0, moves are expected to go back at most that far along
    /// the first axis, and the cells that are long past may be forgotten.
    /// Requires an affordable box. Throws NativeGaveUp and LimitReached.
    Array(const Plan& plan, Box box, const Goal& goal, Int reach);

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
    /// Solves the cells of `box_` from `solved` on.
    void fill(const Plan& plan, Int solved);
    /// Moves `box_` on by `slices` of the first axis, and returns how many solved cells it keeps.
    Int slide(Int slices);
    /// Raises the limit on values, keeping those of the first `solved` cells.
    void widen(Int wider, Int solved);
    void* allocate_scratch(std::size_t bytes, bool optional);
    void drop_scratch();

    Box box_;
    Goal goal_;
    Budget& budget_;
    Int size_;
    Int capacity_ = 0;
    std::string defined_;  ///< what `library_` was compiled with
    std::unique_ptr<Library> library_;
    Int chunk_ = 1024;  ///< cells between two looks at the budget
    Pages values_;
    Pages worths_;
    std::vector<Pages> scratch_;
    std::size_t scratch_free_ = 0;  ///< at the end of the last of `scratch_`
    std::size_t scratch_bytes_ = 0;
};

}  // namespace grundy::app::dense
