// The arrays of one game, made and grown as its positions are asked for.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/dense/array.hpp"
#include "engine/dense/box_estimate.hpp"

namespace grundy::app::dense {

class Solver {
public:
    /// A cell that is not spoilt. It stays valid until the next `solve`.
    struct Found {
        const Array* array;
        Int cell;
    };

    /// `trace` is told of each array that is filled.
    Solver(std::unique_ptr<Plan> plan, const Goal& goal,
           std::function<void(const std::string&)> trace);

    [[nodiscard]] const Plan& plan() const { return *plan_; }

    /// Chooses the first box. If `alone`, only `position` and its options are likely to be asked
    /// for. False if the loop is not cached and must be. Throws NativeGaveUp if no array will do.
    bool prepare(const Vector& position, bool alone, int threads, Compiling compiling);

    /// Time O(arrays) once it is solved. Throws NativeGaveUp and LimitReached.
    Found solve(const Vector& position);

    /// A cell that has been solved, or nothing. One that a sliding array has forgotten is solved
    /// again, as long as that adds little to the work. It stays valid until the next call.
    std::optional<Found> find(const Vector& position);

    /// The cells of all its arrays.
    [[nodiscard]] std::uint64_t size() const;

private:
    /// Fills a new array for `position`; `lacking`, if any, has it spoilt.
    void extend(const Vector& position, const Array* lacking);
    void require_affordable(const Box& box, Shortcuts shortcuts) const;
    /// Follows spoilt cells to the move that the array could not take, and notes it.
    void learn_from(const Array& array, Vector position);
    void fill(Box box, Shortcuts shortcuts);

    std::unique_ptr<Plan> plan_;
    Goal goal_;
    std::function<void(const std::string&)> trace_;
    std::optional<BoxEstimate> prepared_;
    std::vector<std::unique_ptr<Array>> arrays_;
    std::optional<BoxEstimate> first_;  ///< of the first array
    std::unique_ptr<Array> refilled_;
    double cells_refilled_ = 0;
    Evidence evidence_;
    int fills_ = 0;
    std::uint64_t cells_filled_ = 0;
};

}  // namespace grundy::app::dense
