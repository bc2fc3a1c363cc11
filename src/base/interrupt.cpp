#include "base/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

#include "base/descriptor.hpp"

namespace grundy::app {
namespace {

// A signal handler can be told nothing but through globals.
std::atomic<int> caught_signal = 0;
sem_t signal_came;

void note_signal(int number) {
    int none = 0;
    if (caught_signal.compare_exchange_strong(none, number)) sem_post(&signal_came);
}

struct Interrupts {
    std::mutex mutex;
    std::list<std::function<void()>> actions;  ///< the latest first
    std::list<std::function<void()>> delays;

    /// Requires the mutex. It is never released, so no thread can begin what would be left behind.
    void end_if_due() {
        const int number = caught_signal;
        if (number == 0 || !delays.empty()) return;
        for (const auto& action : actions) action();
        std::signal(number, SIG_DFL);
        std::raise(number);
        _exit(128 + number);  // the first process of a container cannot be killed by itself
    }

    void await_signal() {
        while (sem_wait(&signal_came) != 0) {
        }
        const std::lock_guard lock(mutex);
        for (const auto& hurry : delays) hurry();
        end_if_due();
    }
};

/// Never destroyed, as its thread outlives `main`.
Interrupts& interrupts() {
    static Interrupts* const instance = [] {
        auto* made = new Interrupts;
        sem_init(&signal_came, 0, 0);
        std::thread([made] { made->await_signal(); }).detach();
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
            struct sigaction action {};
            if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
            action.sa_handler = note_signal;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
        return made;
    }();
    return *instance;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> action) {
    Interrupts& all = interrupts();
    const std::lock_guard lock(all.mutex);
    action_ = all.actions.insert(all.actions.begin(), std::move(action));
}

OnInterrupt::~OnInterrupt() {
    Interrupts& all = interrupts();
    const std::lock_guard lock(all.mutex);
    all.actions.erase(action_);
}

DelayInterrupt::DelayInterrupt(std::function<void()> hurry) {
    Interrupts& all = interrupts();
    const std::lock_guard lock(all.mutex);
    if (caught_signal != 0) hurry();
    hurry_ = all.delays.insert(all.delays.begin(), std::move(hurry));
}

DelayInterrupt::~DelayInterrupt() {
    Interrupts& all = interrupts();
    const std::lock_guard lock(all.mutex);
    all.delays.erase(hurry_);
    all.end_if_due();
}

void abandon_command(int status, const std::string& message) {
    // The thread that cannot go on may hold the lock of `stderr`.
    const char* const clear_progress = isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "";
    write_all(STDERR_FILENO, clear_progress + ("grundy: " + message + "\n"));
    Interrupts& all = interrupts();
    all.mutex.lock();
    for (const auto& action : all.actions) action();
    _exit(status);
}

void end_if_interrupted() {
    if (caught_signal == 0) return;
    Interrupts& all = interrupts();
    const std::lock_guard lock(all.mutex);
    all.end_if_due();
}

}  // namespace grundy::app
