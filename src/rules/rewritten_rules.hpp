// Rules that are made from others for a proof. Only the worker that made them knows them.
#pragma once

#include "base/ordered.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// Messages give them the path of `original`.
RulesFile rules_from_source(Worker& worker, const RulesFile& original, const std::string& source);

/// A rounded floating-point root such as `math.ceil(n ** 0.25)`, which terms cannot express.
struct RoundedRoot {
    enum class Rounding : std::uint8_t { down, nearest, up };

    /// It never falls as the number grows, up to this. There the exact roots of neighbouring
    /// integers lie more than ten rounding errors apart, far more than any `pow` is off by.
    static constexpr std::int64_t largest = std::int64_t{1} << 45;

    /// As CPython has it. Requires 0 <= number <= largest.
    std::int64_t operator()(std::int64_t number) const;

    Rounding rounding = Rounding::down;
    std::optional<double> exponent;  ///< nothing for `math.sqrt`
};

struct RulesWithoutRoots {
    RulesFile rules;
    OrderedMap<std::string, RoundedRoot> roots;
};

/// The rules with a new parameter for each rounded root of `heap` in `moves`. Throws Unsupported.
RulesWithoutRoots without_roots(const Game& game, const std::string& heap);

}  // namespace grundy::app
