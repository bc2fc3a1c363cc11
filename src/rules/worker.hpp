// The CPython child that runs rules files and the Python half of the command.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/child.hpp"
#include "base/value.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app {

/// Thrown by a call that ran past `Worker::end_slice_at`. The worker stays usable.
struct TimeSliceEnded {};

/// One thread may use it at a time.
class Worker {
public:
    /// Starts `find_python()`, without waiting for it.
    explicit Worker(Budget& budget);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// For the clients beside it. Calls "package.module:function" under grundy.detail. Throws
    /// BadInput and Unknown as Python raised them, and LimitReached, which names the line of the
    /// rules if one was running.
    Value call(std::string_view function, Value::Items arguments);

    /// Has `function` called before the next call, so that a destructor need not wait or fail.
    void call_later(std::string_view function, Value::Items arguments);

    /// Calls that still run at `time` are interrupted. Nothing lifts the limit.
    void end_slice_at(std::optional<Budget::Clock::time_point> time) { slice_ = time; }

    /// Lets calls run for a second more after the budget has ended, to explain why it did.
    void grant_grace();
    void end_grace() { grace_.reset(); }

    /// How many checks of this kind have been counted before; see engine/check_record.hpp.
    int count_check(const std::string& kind) { return checks_[kind]++; }

    /// The CPU time that Python has used.
    [[nodiscard]] double cpu_seconds() const;

    [[nodiscard]] Budget& budget() const { return budget_; }

private:
    void send(const Value& message);
    /// Reads what arrives by `time`; true once a whole message is in.
    bool receive_until(Budget::Clock::time_point time);
    Value take_message();
    Value await();
    void check_limits();
    /// Has the kernel refuse Python more than the rest of the limit: polling would come too late.
    void limit_memory(std::uint64_t used_by_others);
    /// Ends the running call, and says where in the rules it was.
    std::string interrupt();
    [[noreturn]] void report_death();

    Budget& budget_;
    Descriptor socket_;
    std::unique_ptr<Child> child_;
    std::string inbox_;
    Value::Items postponed_;
    std::map<std::string, int> checks_;
    std::optional<Budget::Clock::time_point> slice_;
    std::optional<Budget::Clock::time_point> grace_;
    Budget::Clock::time_point next_memory_check_;
    std::uint64_t bytes_ = 0;
};

/// The Python that runs rules files: $GRUNDY_PYTHON, that of an active virtual or conda
/// environment, /usr/bin/python3, or the python3 on PATH. Throws BadInput if there is none.
std::string find_python();

}  // namespace grundy::app
