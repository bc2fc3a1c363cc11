// The memory and the cores that the command may use.
#pragma once

#include <cstdint>

namespace grundy::app {

/// The bytes that a process has in memory; ours by default.
std::uint64_t resident_bytes(int process = 0);

/// Half of what the machine, the control group or `ulimit -v` allows: a growing table needs room
/// for its old and its new copy.
std::uint64_t default_memory_limit();

/// Those that the process may run on, or fewer under a CPU quota.
int available_cores();

}  // namespace grundy::app
