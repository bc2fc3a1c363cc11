// Stops a budget at its time or memory limit, whatever the other threads are doing.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "base/thread_pool.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app {

class Watchdog {
public:
    /// `on_tick`, if given, runs on the watchdog's thread about every 10 ms.
    explicit Watchdog(Budget& budget, std::function<void()> on_tick = {});
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

private:
    std::mutex mutex_;
    std::condition_variable wake_;
    bool done_ = false;
    PoolTask<> task_;  // last, so that it ends before the rest goes
};

}  // namespace grundy::app
