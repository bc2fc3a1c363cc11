// Child processes that cannot outlive the command.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/descriptor.hpp"
#include "base/interrupt.hpp"

namespace grundy::app {

struct Launch {
    /// The program, looked up on PATH, and its arguments. No shell is involved.
    std::vector<std::string> command;
    /// (the child's descriptor, ours). Of 0, 1 and 2, those not named get /dev/null.
    std::vector<std::pair<int, int>> descriptors = {};
    /// NAME=value, added to our environment.
    std::vector<std::string> environment = {};
    /// Raises the limit on its stack to this, as far as the hard limit allows.
    std::uint64_t stack_bytes = 0;
};

struct Exit {
    int status = 0;  ///< meaningful if no signal ended it
    int signal = 0;
    // Known only once the child has been killed.
    double cpu_seconds = 0;
    /// Its largest resident size, or ours when it started if that is larger.
    std::uint64_t peak_bytes = 0;
    [[nodiscard]] bool succeeded() const { return status == 0 && signal == 0; }
};

/// A child in a process group of its own. The group is killed when this object goes, and by the
/// kernel when the command ends in any way, Ctrl-C and `kill -9` included.
class Child {
public:
    /// Throws BadInput if the program cannot be started.
    explicit Child(const Launch& launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { kill(); }

    [[nodiscard]] int id() const { return id_; }

    /// How it ended, or nothing if it still runs after `slice`.
    std::optional<Exit> wait_for(std::chrono::milliseconds slice);

    /// Kills the group, and says how the child ended.
    Exit kill();

private:
    int id_ = -1;
    bool reaped_ = false;
    std::optional<Exit> exit_;
    Descriptor lifeline_;
    /// So that it has stopped writing before its folder is removed.
    std::optional<OnInterrupt> killer_;
};

/// The path of an executable, looked up on PATH unless it has a slash.
std::optional<std::string> find_program(const std::string& name);

}  // namespace grundy::app
