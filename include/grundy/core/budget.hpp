// Limits on a computation. An exhausted limit is an exception, never a guess.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

namespace grundy {

enum class Limit : std::uint8_t { none, time, memory, positions, cancelled };

/// Thrown when a limit ends a computation: the answer is unknown.
class LimitReached : public std::runtime_error {
public:
    LimitReached(Limit limit, const std::string& message)
        : std::runtime_error(message), limit_(limit) {}
    explicit LimitReached(Limit limit) : LimitReached(limit, describe(limit)) {}

    [[nodiscard]] Limit limit() const { return limit_; }

private:
    static std::string describe(Limit limit) {
        switch (limit) {
            case Limit::time: return "the time limit was reached";
            case Limit::memory: return "the memory limit was reached";
            case Limit::positions: return "the limit on positions was reached";
            default: return "the computation was cancelled";
        }
    }

    Limit limit_;
};

/// What a computation may use; unlimited by default. Set the limits first; after that every member
/// may be called from any thread.
class Budget {
public:
    using Clock = std::chrono::steady_clock;

    void limit_time(std::chrono::duration<double> time) {
        deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
    }
    void limit_positions(std::uint64_t positions) { max_positions_ = positions; }
    /// Bounds each allocation that is announced through `reserve`.
    void limit_memory(std::uint64_t bytes) { max_bytes_ = bytes; }

    [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
    [[nodiscard]] std::uint64_t memory_limit() const { return max_bytes_; }
    /// The positions counted by `spend` so far.
    [[nodiscard]] std::uint64_t spent() const { return spent_.load(std::memory_order_relaxed); }

    /// Makes every later `check` throw. The first reason given is kept.
    void stop(Limit reason = Limit::cancelled) {
        Limit none = Limit::none;
        stopped_.compare_exchange_strong(none, reason);
    }
    /// Undoes a `stop` for Limit::cancelled.
    void resume() {
        Limit cancelled = Limit::cancelled;
        stopped_.compare_exchange_strong(cancelled, Limit::none);
    }
    /// One byte, nonzero once stopped, for loops that cannot afford a call.
    [[nodiscard]] const std::atomic<Limit>& stopped() const { return stopped_; }

    /// Throws LimitReached if stopped or out of time. Reads the clock: about 30 ns.
    void check() {
        if (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_) stop(Limit::time);
        if (const Limit limit = stopped_.load(); limit != Limit::none) throw LimitReached(limit);
    }

    /// Counts `positions` more as done, then checks. Call it every thousand or so.
    void spend(std::uint64_t positions) {
        if (spent_.fetch_add(positions, std::memory_order_relaxed) + positions > max_positions_) {
            stop(Limit::positions);
        }
        check();
    }

    /// Throws LimitReached if an allocation of `bytes` alone would pass the memory limit.
    void reserve(std::uint64_t bytes) const {
        if (bytes > max_bytes_) throw LimitReached(Limit::memory);
    }

private:
    Clock::time_point deadline_ = Clock::time_point::max();
    std::uint64_t max_positions_ = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t max_bytes_ = std::numeric_limits<std::uint64_t>::max();
    std::atomic<std::uint64_t> spent_ = 0;
    std::atomic<Limit> stopped_ = Limit::none;
};

}  // namespace grundy
