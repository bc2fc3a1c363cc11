// A share of time for CPython, spread over several calls.
#pragma once

#include <optional>

#include "rules/worker.hpp"

namespace grundy::app {

/// While it lives, the worker throws TimeSliceEnded once `slice`, if any, is used up. The time
/// that passes is taken from it.
class TimeSlice {
public:
    TimeSlice(Worker& worker, std::optional<Budget::Clock::duration>& slice)
        : worker_(worker), slice_(slice) {
        if (slice) worker.end_slice_at(begin_ + *slice);
    }
    TimeSlice(const TimeSlice&) = delete;
    TimeSlice& operator=(const TimeSlice&) = delete;
    ~TimeSlice() {
        worker_.end_slice_at(std::nullopt);
        if (slice_) *slice_ -= Budget::Clock::now() - begin_;
    }

private:
    Worker& worker_;
    std::optional<Budget::Clock::duration>& slice_;
    Budget::Clock::time_point begin_ = Budget::Clock::now();
};

}  // namespace grundy::app
