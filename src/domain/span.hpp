// What one name of a law ranges over.
#pragma once

#include <optional>
#include <string>

#include "base/datum.hpp"
#include "term/term.hpp"

namespace grundy::app {

/// The integers low..high, or the words over `letters`; and these inside `depth` levels of lists.
struct Span {
    std::string name;
    /// Terms in the names before this one. Both are included, and nothing is no end.
    std::optional<Term> low = {}, high = {};
    std::size_t depth = 0;
    /// Of the outermost list or word; nothing for any length.
    std::optional<std::int64_t> length = {};
    std::string letters = {};

    /// From a row that Range::parsed reads, unless it is fixed.
    static Span parsed(const Value& row);

    [[nodiscard]] bool is_integer() const { return depth == 0 && letters.empty(); }
    /// Whether it is one list of integers.
    [[nodiscard]] bool is_list() const { return depth == 1 && letters.empty(); }

    // `values` is a dict that has the earlier names.

    /// Throws BadInput if one is undefined.
    [[nodiscard]] std::pair<std::optional<Integer>, std::optional<Integer>> ends(
        const Value& values) const;
    /// Whether the value of `name` lies in it.
    [[nodiscard]] bool admits(const Value& values) const;

    /// As it could be typed, such as `[1..2 * k]`.
    [[nodiscard]] std::string text() const;

    bool operator==(const Span&) const = default;
};

/// The value of an end that uses no name.
std::optional<Integer> constant_end(const std::optional<Term>& end);

}  // namespace grundy::app
