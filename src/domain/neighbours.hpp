// Tests that are close to a given one. They may lie outside the ranges.
#pragma once

#include <optional>

#include "domain/test_space.hpp"

namespace grundy::app {

/// Simpler tests, boldest first.
Generator<Case> simpler_tests(const TestSpace& space, Case test);

/// The test with one number or letter changed, to a value at which games often turn. Nothing if
/// none can change.
std::optional<Case> random_neighbour(const TestSpace& space, const Case& test, Random& random);

}  // namespace grundy::app
