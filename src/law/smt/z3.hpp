// Z3 as a child process that reads SMT-LIB text.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/child.hpp"

namespace grundy::app::smt {

/// Z3 is missing, crashed or made no sense. The message completes "not proved, as ...".
class SolverFailed : public std::runtime_error {
public:
    explicit SolverFailed(const std::string& why = "Z3 gave an answer that makes no sense")
        : std::runtime_error(why) {}
};

/// The `z3` on the path, or $GRUNDY_Z3. It starts on first use.
class Z3 {
public:
    /// `check_deadline` is called while an answer is awaited, and may throw.
    explicit Z3(std::function<void()> check_deadline = [] {})
        : check_deadline_(std::move(check_deadline)) {}

    /// What Z3 prints for these commands. Whatever it throws, the child is gone.
    std::string ask(const std::string& commands);
    /// Ends the child, so that the next question gets a new one.
    void close() { child_.reset(); }

private:
    void start();
    std::string exchange(std::string_view pending);

    std::function<void()> check_deadline_;
    Descriptor socket_;
    std::unique_ptr<Child> child_;
};

}  // namespace grundy::app::smt
