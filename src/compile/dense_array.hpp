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

/// Whether an array can be made of the box, within the memory limit.
bool is_affordable(const Box& box, const Goal& goal, const Budget& budget);

/// Whether the loop that an array would begin with is in the cache.
bool is_cached(const Plan& plan, const Order& order, const Goal& goal);

class Array : private Job {
public:
    /// Solves every cell. Requires an affordable box. Throws NativeGaveUp and LimitReached.
    Array(const Plan& plan, Box box, const Goal& goal);

    [[nodiscard]] const Box& box() const { return box_; }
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
    void fill(const Plan& plan);
    /// Raises the limit on values, keeping those of the first `solved` cells.
    void widen(Int wider, Int solved);
    void* allocate_scratch(std::size_t bytes, bool optional);
    void drop_scratch();

    Box box_;
    Goal goal_;
    Budget& budget_;
    Int size_;
    Pages values_;
    Pages worths_;
    std::vector<Pages> scratch_;
    std::size_t scratch_free_ = 0;  ///< at the end of the last of `scratch_`
    std::size_t scratch_bytes_ = 0;
};

}  // namespace grundy::app::dense
