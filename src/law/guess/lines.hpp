// The rows of a table along one name, and the periods that they show.
#pragma once

#include "law/guess/evidence.hpp"

namespace grundy::app::guess {

/// values[i + period] = values[i] + saltus from i = `start` on.
struct Repeat {
    std::int64_t period, start, saltus;
};

/// The values at `first`, `first + 1`, ... of one name, at one point of the `others`.
struct Line {
    Point others;
    std::int64_t first = 0;
    Column values;

    /// The least period that holds over the last two thirds, at least twice. It is only seen, and
    /// not proved. There is a saltus only if `may_grow`.
    [[nodiscard]] std::optional<Repeat> repeat(bool may_grow) const;
};

constexpr std::int64_t min_length_for_period = 12;

/// For each point of the other names, the longest unbroken line in the levels up to `last`.
std::vector<Line> lines_along(const Evidence& evidence, std::size_t axis, Level last = Level::fit);

/// The items without the one at `place`.
template <class Item>
std::vector<Item> without(std::vector<Item> items, std::size_t place) {
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(place));
    return items;
}

}  // namespace grundy::app::guess
