// Chooses the domains over which to look for a law that covers given points.
//
// `blank` gives the rules and settings. The points are dicts, and differ only in integers and in
// lists of them. Words and rows are symbolic too.
#pragma once

#include <set>

#include "law/portfolio/driver.hpp"

namespace grundy::app {

/// A law is guessed over `question`, and proved over `provable`, whose lists have a length.
struct LawPlan {
    LawQuestion question;
    LawQuestion provable;
    Effort effort = Effort::quick;
};

/// Visits them, the most promising first, until `visit` returns false.
void for_each_plan(const LawQuestion& blank, std::span<const Value> points,
                   const std::function<bool(const LawPlan&)>& visit);

/// The question for one heap from the least of the points to the largest, all else fixed.
std::optional<LawQuestion> up_to_the_largest(const LawQuestion& blank,
                                             std::span<const Value> points);

/// Each symbolic name from the least value at which the rules make sense, without end.
LawQuestion domain_around(const LawQuestion& blank, std::span<const Value> points,
                          const std::set<std::string>& symbolic);

/// Whether some value of the dict is a word, has rows, or has too many items to be proved by its
/// length.
bool has_long_value(const Value& point);

bool covers_all(const LawQuestion& question, std::span<const Value> points);

}  // namespace grundy::app
