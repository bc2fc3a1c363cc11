// One thread's way through an array.
#pragma once

#include <vector>

#include "engine/dense/job.hpp"
#include "engine/dense/pages.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app::dense {

/// Aligned so that two sweeps share no cache line.
class alignas(64) Sweep : public Job {
public:
    /// Solves columns [first, end) of each row. Windows may take `spare_bytes`.
    Sweep(const Job& job, Int first, Int end, Budget& budget, std::size_t spare_bytes);

    /// Solves a few milliseconds' worth of cells, none from `end` on. False if it has stopped at a
    /// value that passes the limit. Throws LimitReached.
    bool advance(Fill* loop, Int end);

    /// Must be called when the arrays or the limit change.
    void drop_scratch();

    Int next;  ///< the first of its cells that is not solved

private:
    void* allocate_scratch(std::size_t bytes, bool optional);

    Budget* budget_;
    std::size_t spare_bytes_;
    Int chunk_ = 1024;
    std::vector<Pages> pieces_;
    std::size_t free_bytes_ = 0;  ///< at the end of the last piece
    std::size_t used_bytes_ = 0;
};

}  // namespace grundy::app::dense
