// The formats and limits of the founding problems, and how to make tests that are hard for them.
#pragma once

#include <string>
#include <vector>

#include "domain/case.hpp"
#include "domain/random.hpp"

namespace grundy::app {

/// A test whose numbers all fit 64 bits.
struct NamedTest {
    [[nodiscard]] const Datum& at(std::string_view name) const { return values[slot(name)]; }
    [[nodiscard]] std::int64_t number(std::string_view name) const {
        return at(name).integer().clamped();
    }
    void set(std::string_view name, Datum value) { values[slot(name)] = std::move(value); }
    [[nodiscard]] Slot slot(std::string_view name) const { return names.find(name).value(); }

    const Names& names;
    Case values;
};

struct FoundingLimits {
    std::string format;
    std::vector<std::string> ranges;
    /// Turns a test that is random within the ranges into one that is likely to be valid and hard.
    void (*repair)(NamedTest&, Random&) = nullptr;
    bool (*is_valid)(const NamedTest&) = nullptr;  ///< null if the ranges say all
    bool is_scored = false;
};

/// Requires the id of a JudgeProblem.
FoundingLimits founding_limits(std::string_view id);

}  // namespace grundy::app
