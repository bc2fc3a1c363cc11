// The row length at which a sequence's pattern shows. It is a hint for the eye, and proves nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace grundy::app {

/// The least shift under which the values, or their differences, repeat or very nearly do.
/// Looks at the first few thousand values.
std::optional<std::int64_t> apparent_period(std::span<const std::int64_t> values);

}  // namespace grundy::app
