// Lists the small tests of a space.
#pragma once

#include <optional>
#include <vector>

#include "domain/test_space.hpp"

namespace grundy::app {

struct SmallTests {
    std::vector<Case> tests;
    bool is_all = false;  ///< whether the space has no others
};

/// Every test whose numbers lie within `reach`, and whose lengths within `length_reach`, of their
/// simplest values. Nothing if there are more than `max_tests`.
std::optional<SmallTests> small_tests(const TestSpace& space, std::int64_t reach,
                                      std::int64_t length_reach, std::int64_t max_tests);

/// Every test of the space, unless there are more than `max_tests`.
std::optional<SmallTests> all_tests(const TestSpace& space, std::int64_t max_tests);

}  // namespace grundy::app
