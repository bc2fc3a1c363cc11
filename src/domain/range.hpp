// What one name of a test ranges over.
#pragma once

#include <optional>
#include <string>

#include "domain/expression.hpp"

namespace grundy::app {

/// `depth` levels of lists around integers, or around words if `is_text`.
struct Shape {
    std::size_t depth = 0;
    bool is_text = false;

    /// `depth_if_empty` is the guess for a list with no items.
    static Shape of(const Datum& value, std::size_t depth_if_empty);
    bool operator==(const Shape&) const = default;
};

/// Both ends are included.
struct Interval {
    Integer low, high;

    /// Its simplest value.
    [[nodiscard]] Integer origin() const { return low > 0 ? low : high < 0 ? high : 0; }
    /// The low end wins if it is empty.
    [[nodiscard]] Integer nearest(const Integer& x) const {
        return std::max(std::min(x, high), low);
    }
    [[nodiscard]] bool contains(const Integer& x) const { return low <= x && x <= high; }
};

/// `m=3`, `n=1..9` or `s=chars:01`; the last two inside `depth` pairs of square brackets.
struct Range {
    enum class Kind : std::uint8_t { fixed, integers, words };

    /// How far past its beginning a range without an end is tested.
    static constexpr std::int64_t open_end = 1'000'000;

    /// From `(name, typed, kind, depth, ...)`, followed by the value, the two ends or the letters.
    static Range parsed(const Value& row, Names& names);
    static Range single(Slot slot, Value value);
    static Range one_to(Slot slot, std::int64_t last);
    /// The same row, with each end as its text.
    [[nodiscard]] Value row(const Names& names) const;

    [[nodiscard]] bool is_fixed() const { return kind == Kind::fixed; }
    [[nodiscard]] bool of_integers() const { return kind == Kind::integers; }
    [[nodiscard]] bool of_words() const { return kind == Kind::words; }
    [[nodiscard]] bool is_number() const { return of_integers() && depth == 0; }
    /// Whether it is of integers, and has two ends that use no name.
    [[nodiscard]] bool has_constant_ends() const;
    /// Requires integers.
    [[nodiscard]] Interval ends(const Case& test) const;
    /// Whether each number or letter of `item` is allowed. Requires that it is not fixed.
    [[nodiscard]] bool admits(const Datum& item, const Case& test) const;

    Slot slot = 0;
    Kind kind = Kind::fixed;
    std::size_t depth = 0;
    std::string typed;  ///< empty if it was not on the command line
    Value value;        ///< if fixed
    Expression low;
    std::optional<Expression> high;
    Datum letters;
};

}  // namespace grundy::app
