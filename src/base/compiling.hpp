// What every part of the compiler shares: when it may work, and how it gives up.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace grundy::app {

/// Native code cannot answer: the rules do not compile, there is no compiler, a position has a
/// type that was not foreseen, or a line overflowed or raised. CPython must take over. The message
/// is one line, and names the line of the rules and the construct where there is one.
class NativeGaveUp : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether a call may spend time on translating and compiling, or may only use the cache.
enum class Compiling : std::uint8_t { allowed, cached_only };

}  // namespace grundy::app
