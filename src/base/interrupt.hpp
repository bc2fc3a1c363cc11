// What the command does before SIGINT, SIGTERM, SIGHUP or SIGPIPE ends it.
//
// The signal is caught only once one of these objects has been made, and never if it is ignored.
// It ends the command as it would have, so that a shell sees the usual status.
#pragma once

#include <functional>
#include <list>
#include <string>

namespace grundy::app {

/// While it lives, a signal first runs `action`, on any thread, after those that were made later.
/// Other threads still run meanwhile. The action must not make or destroy these objects.
class OnInterrupt {
public:
    explicit OnInterrupt(std::function<void()> action);
    OnInterrupt(const OnInterrupt&) = delete;
    OnInterrupt& operator=(const OnInterrupt&) = delete;
    ~OnInterrupt();

private:
    std::list<std::function<void()>>::iterator action_;
};

/// While it lives, a signal only calls `hurry`. The command then ends when the last of these goes.
class DelayInterrupt {
public:
    explicit DelayInterrupt(std::function<void()> hurry = [] {});
    DelayInterrupt(const DelayInterrupt&) = delete;
    DelayInterrupt& operator=(const DelayInterrupt&) = delete;
    ~DelayInterrupt();

private:
    std::list<std::function<void()>>::iterator hurry_;
};

/// Does not return if a signal has come. Call it before reporting an error or a status, which the
/// signal may have caused.
void end_if_interrupted();

/// Ends the command from any thread, for when another cannot go on or unwind. It runs the actions
/// of OnInterrupt, and prints `message` as `main` would.
[[noreturn]] void abandon_command(int status, const std::string& message);

}  // namespace grundy::app
