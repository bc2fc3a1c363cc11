// Work that is prepared ahead by any thread and finished in order by one.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <system_error>
#include <thread>
#include <vector>

namespace grundy::detail {

/// Runs jobs 0..count - 1. Job j may be prepared once job j - window is finished.
///
/// The finishing thread never waits: if a helper has lost its core, the job that it holds is simply
/// prepared again. So a busy machine costs no more than the helpers' own time.
class Pipeline {
public:
    Pipeline(std::uint64_t count, std::size_t window) : count_(count), slots_(window) {}

    /// `prepare(job, slot, thread)` fills one of window + 1 slots and must not throw; the caller is
    /// thread 0. `finish(job, slot)` runs on the caller, and returns false or throws to stop early.
    template <class Prepare, class Finish>
    void run(unsigned threads, const Prepare& prepare, const Finish& finish) {
        Helpers helpers{*this, {}};
        helpers.threads.reserve(threads);
        try {
            for (unsigned thread = 1; thread < threads; ++thread) {
                helpers.threads.emplace_back([this, &prepare, thread] { help(prepare, thread); });
            }
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
        }
        for (std::uint64_t job = 0; job < count_; ++job) {
            std::size_t slot = job % slots_.size();
            while (slots_[slot].state.load(std::memory_order_acquire) != ready(job)) {
                if (prepare_next(prepare, 0)) continue;
                slot = slots_.size();
                prepare(job, slot, 0);
                break;
            }
            if (!finish(job, slot)) return;
            finished_.store(job + 1, std::memory_order_release);
        }
    }

private:
    // A slot's state only grows. It is odd while a thread writes to the slot.
    static constexpr std::uint64_t ready(std::uint64_t job) { return 2 * job + 2; }

    struct alignas(64) Slot {
        std::atomic<std::uint64_t> state = 0;
    };

    struct Helpers {  // NOLINT(cppcoreguidelines-special-member-functions)
        Pipeline& pipeline;
        std::vector<std::thread> threads;
        ~Helpers() {
            pipeline.stopped_ = true;
            for (std::thread& thread : threads) thread.join();
        }
    };

    template <class Prepare>
    bool prepare_next(const Prepare& prepare, unsigned thread) {
        std::uint64_t job = next_.load();
        do {
            if (job >= count_ || job >= finished_.load(std::memory_order_acquire) + slots_.size()) {
                return false;
            }
        } while (!next_.compare_exchange_weak(job, job + 1));
        const std::size_t slot = job % slots_.size();
        std::uint64_t state = slots_[slot].state.load();
        if (state % 2 == 0 && state < ready(job) &&
            slots_[slot].state.compare_exchange_strong(state, ready(job) - 1)) {
            prepare(job, slot, thread);
            slots_[slot].state.store(ready(job), std::memory_order_release);
        }
        return true;
    }

    template <class Prepare>
    void help(const Prepare& prepare, unsigned thread) {
        for (unsigned idle = 0; !stopped_ && next_ < count_;) {
            if (prepare_next(prepare, thread)) {
                idle = 0;
            } else if (++idle < 64) {
                std::this_thread::yield();
            } else {
                std::this_thread::sleep_for(std::chrono::microseconds(idle < 80 ? 50 : 500));
            }
        }
    }

    std::uint64_t count_;
    std::vector<Slot> slots_;
    std::atomic<bool> stopped_ = false;
    alignas(64) std::atomic<std::uint64_t> next_ = 0;
    alignas(64) std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace grundy::detail
