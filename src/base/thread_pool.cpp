#include "base/thread_pool.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace grundy::app {
namespace {

/// Its threads last as long as the process. A child is killed when the thread that started it ends,
/// so any task may start children.
class ThreadPool {
public:
    void submit(std::function<void()> job) {
        const std::lock_guard lock(mutex_);
        if (idle_ == 0) {
            std::thread([this] { serve(); }).detach();
        } else {
            --idle_;
        }
        jobs_.push_back(std::move(job));
        submitted_.notify_one();
    }

private:
    [[noreturn]] void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            submitted_.wait(lock, [this] { return !jobs_.empty(); });
            std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            std::exchange(job, nullptr)();
            lock.lock();
            ++idle_;
        }
    }

    std::mutex mutex_;
    std::condition_variable submitted_;
    std::deque<std::function<void()>> jobs_;
    std::size_t idle_ = 0;  ///< threads that no job has been counted against
};

}  // namespace

void submit_to_pool(std::function<void()> job) {
    static ThreadPool& pool = *new ThreadPool;  // never destroyed, as its threads never end
    pool.submit(std::move(job));
}

}  // namespace grundy::app
