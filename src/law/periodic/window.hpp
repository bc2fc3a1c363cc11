// Tabulates until the values repeat for as long as the periodicity theorem asks.
//
// With one part a move this is the repeated window of bounded reach; with more, it is the theorem
// of Guy and Smith. The repeating table then obeys the game's recurrence everywhere, and as play
// ends, the recurrence has no other solution.
#pragma once

#include "law/automata/search.hpp"
#include "law/periodic/pattern.hpp"
#include "law/periodic/reach.hpp"

namespace grundy::app::periodic {

/// One for each node of a context.
using Patterns = std::vector<Pattern>;

/// The true values, or nothing if the search runs out first.
std::optional<Patterns> repeating_values(automata::Search& search, const Reaches& reaches,
                                         const std::function<void()>& check_deadline);

/// A tail of the rows that is as long as the theorem asks: parts * (start + period) + reach rows.
std::optional<Tail> settled_tail(std::vector<Point> rows, const Reach& reach);

// These two throw OutOfWork.

/// For each unbounded variable and each number below its end, all the values there.
OrderedMap<std::string, std::vector<Point>> tabulate(
    automata::Search& search, const OrderedMap<std::string, std::int64_t>& ends);

/// The searched values, made to repeat along each unbounded variable.
Patterns patterns_of(automata::Search& search, const OrderedMap<std::string, Tail>& tails,
                     std::int64_t saltus = 0);

}  // namespace grundy::app::periodic
