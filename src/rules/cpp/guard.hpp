// Turns a crash or an endless loop in C++ rules into a message.
//
// The rules run in our process, since a search that prunes asks for one position at a time. A
// thread that fails in them may hold a lock of malloc, so it never runs again: it waits, while a
// watching thread says what happened and ends the command.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

#include "grundy/core/budget.hpp"

namespace grundy::app {

/// A call of the rules that is under way.
class GuardedCall {
public:
    /// Unless `budget` has a deadline, the call may last `max_time`.
    GuardedCall(const Budget& budget, std::chrono::seconds max_time);
    GuardedCall(const GuardedCall&) = delete;
    GuardedCall& operator=(const GuardedCall&) = delete;

    [[nodiscard]] const Budget& budget() const { return budget_; }
    [[nodiscard]] std::chrono::seconds max_time() const { return max_time_; }

    // These are called on the watching thread.
    [[nodiscard]] virtual std::string path() const = 0;
    /// Such as "in result(n=3)".
    [[nodiscard]] virtual std::string describe() const = 0;

protected:
    ~GuardedCall();

private:
    const Budget& budget_;
    std::chrono::seconds max_time_;
};

/// Ends the command for a fault in the call that this thread is making. `file` may be null.
[[noreturn]] void fail_in_rules(const char* what, const char* file, std::uint32_t line);

}  // namespace grundy::app
