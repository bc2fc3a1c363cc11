#include "base/watchdog.hpp"

#include <utility>

#include "base/machine.hpp"

namespace grundy::app {

Watchdog::Watchdog(Budget& budget, std::function<void()> on_tick)
    : task_([this, &budget, tick = std::move(on_tick)] {
          std::unique_lock lock(mutex_);
          while (!wake_.wait_for(lock, std::chrono::milliseconds(10), [this] { return done_; })) {
              if (Budget::Clock::now() >= budget.deadline()) budget.stop(Limit::time);
              if (resident_bytes() > budget.memory_limit()) budget.stop(Limit::memory);
              if (tick) tick();
          }
      }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        done_ = true;
    }
    wake_.notify_one();
}

}  // namespace grundy::app
