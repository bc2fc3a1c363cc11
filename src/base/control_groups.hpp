// The limits that Linux control groups, of version 1 or 2, set on this process.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace grundy::app {

// Each is the least over the process's own group and all above it; nothing if none sets one.
// `root` is the folder that holds proc and sys.

std::optional<std::uint64_t> control_group_bytes(const std::string& root = "");

/// The CPU quota in cores, rounded up.
std::optional<std::uint64_t> control_group_cores(const std::string& root = "");

}  // namespace grundy::app
