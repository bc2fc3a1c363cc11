// Guesses the smallest automaton that explains a complete table of short words.
#pragma once

#include "law/automata/induction.hpp"
#include "law/automata/points.hpp"

namespace grundy::app::automata {

/// The values at some points of natural numbers.
struct Table {
    Tracks variables;
    bool grundy = false;                     ///< whether they are Grundy values, and not outcomes
    std::vector<std::int64_t> numbers = {};  ///< for each point, its numbers and then its value

    void add(const Point& point, std::int64_t value);
    [[nodiscard]] std::size_t size() const { return numbers.size() / (variables.size() + 1); }
    [[nodiscard]] std::span<const std::int64_t> point(std::size_t row) const {
        return {numbers.data() + row * (variables.size() + 1), variables.size()};
    }
    [[nodiscard]] std::int64_t value(std::size_t row) const {
        return numbers[row * (variables.size() + 1) + variables.size()];
    }
};

/// A relation over the table's variables and `grade_track`, whose tuples of at most `length` digits
/// are exactly those that stand for the table under `coding`.
///
/// Two prefixes share a state when they agree on every suffix that the table has for both
/// (Trakhtenbrot and Barzdin). Nothing if that contradicts the table or needs too many states.
/// Throws TooLarge.
std::optional<Relation> learn(const Table& table, Numeration numeration, Coding coding,
                              std::size_t length);

struct TableSize {
    Numeration numeration;
    std::size_t length;
    std::int64_t bound;  ///< the numbers below it have at most `length` digits
};
/// Those worth learning from, the smallest first.
std::vector<TableSize> table_sizes(const std::vector<Numeration>& numerations);

}  // namespace grundy::app::automata
