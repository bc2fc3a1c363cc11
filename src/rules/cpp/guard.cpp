#include "rules/cpp/guard.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "base/interrupt.hpp"

namespace grundy::app {
namespace {

constexpr std::chrono::milliseconds watch_tick(20);
constexpr int stalled_signal = SIGURG;  // ignored by default, and used by nothing else of ours
constexpr int bad_input_status = 2;
constexpr int unknown_status = 3;

struct Failure {
    const char* what = nullptr;
    const char* file = nullptr;
    std::uint32_t line = 0;
    int signal = 0;
    Limit limit = Limit::none;
};

/// What the watching thread knows of a thread that calls rules.
struct Caller {
    pthread_t thread = pthread_self();
    std::atomic<const GuardedCall*> call = nullptr;
    std::atomic<std::uint64_t> calls = 0;
    /// The count of calls at the last tick, and for how many ticks it has been the same. Ticks do
    /// not pass while the command is suspended.
    std::atomic<std::uint64_t> calls_seen = 0;
    std::atomic<int> stalled_ticks = 0;
    Failure failure;
    std::atomic<bool> failed = false;
};

// A signal handler can be told nothing but through globals.
thread_local Caller* this_caller = nullptr;

[[noreturn]] void wait_for_the_end(const Failure& failure) {
    Caller& caller = *this_caller;
    caller.failure = failure;
    caller.failed = true;
    // The rules may have spoilt the memory that the watching thread needs.
    for (unsigned seconds = 10; seconds > 0; --seconds) sleep(1);
    constexpr std::string_view message = "grundy: the rules crashed\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(bad_input_status);
}

void on_crash(int number) {
    if (this_caller != nullptr && this_caller->call != nullptr)
        wait_for_the_end({.signal = number});
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void on_stall(int /*number*/) {
    const GuardedCall* const call = this_caller != nullptr ? this_caller->call.load() : nullptr;
    if (call == nullptr || this_caller->failed || this_caller->calls != this_caller->calls_seen) {
        return;
    }
    const Limit limit = call->budget().stopped();
    if (limit == Limit::time || limit == Limit::memory) wait_for_the_end({.limit = limit});
    if (call->budget().deadline() == Budget::Clock::time_point::max() &&
        this_caller->stalled_ticks.load() * watch_tick >= call->max_time()) {
        wait_for_the_end({});
    }
}

const char* cause_of(int signal) {
    if (signal == SIGSEGV) return "a bad pointer, or endless recursion";
    return signal == SIGABRT ? "abort, a failed assert, or spoilt memory" : strsignal(signal);
}

[[noreturn]] void report(const GuardedCall& call, const Failure& failure) {
    std::string place = failure.file != nullptr ? failure.file : call.path();
    if (failure.line != 0) place += ":" + std::to_string(failure.line);
    if (failure.limit != Limit::none) {
        abandon_command(unknown_status,
                        fmt::format("unknown: {} at {}\n  {}, which may never end",
                                    LimitReached(failure.limit).what(), place, call.describe()));
    }
    std::string what;
    if (failure.what != nullptr) {
        what = failure.what;
    } else if (failure.signal != 0) {
        what = fmt::format("the rules crashed ({})", cause_of(failure.signal));
    } else {
        what = fmt::format(
            "one call has run for {} seconds, and may be an endless loop; to wait longer, give "
            "--time-limit",
            call.max_time().count());
    }
    abandon_command(bad_input_status, fmt::format("{}: {}\n  {}", place, what, call.describe()));
}

struct Watcher {
    std::mutex mutex;
    std::list<Caller> callers;

    void tick() {
        const std::lock_guard lock(mutex);
        for (Caller& caller : callers) {
            if (caller.failed) report(*caller.call, caller.failure);
            const std::uint64_t calls = caller.calls;
            const bool stalled = caller.call != nullptr && calls == caller.calls_seen;
            caller.stalled_ticks = stalled ? caller.stalled_ticks + 1 : 0;
            caller.calls_seen = calls;
            // Only the thread itself can look at its call, which may end at any moment.
            if (caller.stalled_ticks >= 10) pthread_kill(caller.thread, stalled_signal);
        }
    }
};

/// Never destroyed, as its thread outlives `main`.
Watcher& watcher() {
    static Watcher* const instance = [] {
        auto* made = new Watcher;
        for (const int number :
             {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, stalled_signal}) {
            struct sigaction action {};
            action.sa_handler = number == stalled_signal ? on_stall : on_crash;
            action.sa_flags = SA_ONSTACK | SA_RESTART;
            sigaddset(&action.sa_mask, stalled_signal);
            sigaction(number, &action, nullptr);
        }
        std::thread([made] {
            while (true) {
                std::this_thread::sleep_for(watch_tick);
                made->tick();
            }
        }).detach();
        return made;
    }();
    return *instance;
}

/// Has its thread watched, and gives it a stack on which to handle the overflow of its own.
class WatchedThread {
public:
    WatchedThread() {
        stack_t stack{};
        sigaltstack(nullptr, &stack);
        if ((stack.ss_flags & SS_DISABLE) != 0) {
            spare_stack_.resize(1 << 16);
            stack = {spare_stack_.data(), 0, spare_stack_.size()};
            sigaltstack(&stack, nullptr);
        }
        const std::lock_guard lock(watcher().mutex);
        caller_ = watcher().callers.emplace(watcher().callers.end());
        this_caller = &*caller_;
    }
    WatchedThread(const WatchedThread&) = delete;
    WatchedThread& operator=(const WatchedThread&) = delete;
    ~WatchedThread() {
        const stack_t none{nullptr, SS_DISABLE, 0};
        if (!spare_stack_.empty()) sigaltstack(&none, nullptr);
        const std::lock_guard lock(watcher().mutex);
        this_caller = nullptr;
        watcher().callers.erase(caller_);
    }

private:
    std::vector<char> spare_stack_;
    std::list<Caller>::iterator caller_;
};

}  // namespace

GuardedCall::GuardedCall(const Budget& budget, std::chrono::seconds max_time)
    : budget_(budget), max_time_(max_time) {
    if (this_caller == nullptr) {
        thread_local const WatchedThread watched;
    }
    Caller& caller = *this_caller;
    caller.calls.store(caller.calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    caller.call.store(this, std::memory_order_release);
}

GuardedCall::~GuardedCall() { this_caller->call.store(nullptr, std::memory_order_relaxed); }

void fail_in_rules(const char* what, const char* file, std::uint32_t line) {
    // A thread that the rules started makes no call of ours.
    if (this_caller == nullptr) abandon_command(bad_input_status, what);
    wait_for_the_end({what, file, line});
}

}  // namespace grundy::app
