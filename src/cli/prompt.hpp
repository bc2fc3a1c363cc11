// Lines from standard input, with editing and history on a terminal.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grundy/core/budget.hpp"

namespace grundy::app {

class Prompt {
public:
    /// The history is kept between runs, in the cache, under `name`.
    explicit Prompt(const std::string& name);
    Prompt(const Prompt&) = delete;
    Prompt& operator=(const Prompt&) = delete;
    ~Prompt();

    [[nodiscard]] bool is_interactive() const { return editor_ != nullptr; }

    /// The next line without its end, or nothing once input ends. On a terminal, Ctrl-C drops the
    /// line being typed.
    std::optional<std::string> read_line();

private:
    class Editor;

    std::unique_ptr<Editor> editor_;
    bool after_return_ = false;  // lines may end in LF, CR or both
};

/// While it lives, and a Prompt is interactive, Ctrl-C stops `budget`.
class CancelOnInterrupt {
public:
    explicit CancelOnInterrupt(Budget& budget);
    CancelOnInterrupt(const CancelOnInterrupt&) = delete;
    CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
    ~CancelOnInterrupt();
};

}  // namespace grundy::app
