// The command's one source of threads for work.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <type_traits>
#include <utility>

namespace grundy::app {

/// Has an idle thread of the pool run `job`, or else a new one. Throws std::system_error if there
/// are no more threads to be had. `job` must not throw.
void submit_to_pool(std::function<void()> job);

/// Work that starts at once on another thread. It never queues behind other work, so tasks may wait
/// for each other; callers keep their number within --threads. The destructor waits for it.
template <class T = void>
class PoolTask {
public:
    PoolTask() = default;
    template <std::invocable Work>
    explicit PoolTask(Work work) {
        auto job = std::make_shared<std::packaged_task<T()>>(std::move(work));
        std::future<T> result = job->get_future();
        submit_to_pool([job] { (*job)(); });
        result_ = std::move(result);
    }
    PoolTask(PoolTask&&) noexcept = default;
    PoolTask& operator=(PoolTask&& other) noexcept {
        wait();
        result_ = std::move(other.result_);
        return *this;
    }
    ~PoolTask() { wait(); }

    /// Whether there is a result to `get`, now or later.
    [[nodiscard]] bool valid() const { return result_.valid(); }
    /// Waits, and then returns what the work returned or throws what it threw.
    T get() { return result_.get(); }

private:
    void wait() const {
        if (result_.valid()) result_.wait();
    }

    std::future<T> result_;
};

}  // namespace grundy::app
