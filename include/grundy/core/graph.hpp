// What the searches know of a game: numbered positions and the moves between them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "grundy/core/options.hpp"
#include "grundy/core/outcome.hpp"

namespace grundy {

/// The rules contradict themselves, or combine features that no method here can solve.
class UnsolvableGame : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {

/// Parts of one sum have results that disagree.
class ConflictingResults : public UnsolvableGame {
public:
    explicit ConflictingResults(PositionId one, PositionId other)
        : UnsolvableGame("two parts of a sum have results that conflict"), parts{one, other} {}
    std::array<PositionId, 2> parts;
};

class Graph {
public:
    virtual ~Graph() = default;

    /// How many positions have an id. Grows during `expand`.
    [[nodiscard]] virtual std::size_t size() const = 0;

    /// Appends the options of `mover` to `words`, in the same order each time. Never asked of a
    /// position that has a result.
    virtual void expand(PositionId position, Player mover, OptionWords& words) = 0;

    /// Whether the game ends here. Only a sum needs `mover`, to compare its parts' results.
    virtual Result result(PositionId position, Player mover) = 0;

    /// What the position adds to the score when play ends.
    virtual std::int64_t score(PositionId position) = 0;

    /// Hears of work that no call of `expand` shows: parts copied to list the moves of a sum,
    /// or arithmetic on canonical forms. It may throw, to end the search.
    virtual void count_steps(std::size_t /*steps*/) {}
};

}  // namespace detail
}  // namespace grundy
