// A share of time for CPython, spread over several calls.
#pragma once

#include <optional>

#include "rules/worker.hpp"

namespace grundy::app {

/// While it lives, the worker throws OutOfPatience once `patience`, if any, is used up. The time
/// that passes is taken from it.
class Impatience {
public:
    Impatience(Worker& worker, std::optional<Budget::Clock::duration>& patience)
        : worker_(worker), patience_(patience) {
        if (patience) worker.lose_patience_at(begin_ + *patience);
    }
    Impatience(const Impatience&) = delete;
    Impatience& operator=(const Impatience&) = delete;
    ~Impatience() {
        worker_.lose_patience_at(std::nullopt);
        if (patience_) *patience_ -= Budget::Clock::now() - begin_;
    }

private:
    Worker& worker_;
    std::optional<Budget::Clock::duration>& patience_;
    Budget::Clock::time_point begin_ = Budget::Clock::now();
};

}  // namespace grundy::app
