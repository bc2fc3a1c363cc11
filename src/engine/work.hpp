// Work is counted, not timed, so that the same question gets the same tables on any machine.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace grundy::app {

/// One unit is about what CPython needs to list one plain move. A faster source of moves counts for
/// less, and each position and each game opened for some more.
using Work = std::int64_t;

/// A search or a construction passed its limit of work or size.
class TooLarge : public std::runtime_error {
public:
    explicit TooLarge(const std::string& what = "it is too large") : std::runtime_error(what) {}
};

}  // namespace grundy::app
