// The values of terms over integers. For sequences and functions, see interpreter.hpp.
#pragma once

#include <span>

#include "base/ordered.hpp"
#include "term/arithmetic.hpp"
#include "term/term.hpp"

namespace grundy::app {

using Bindings = OrderedMap<std::string, Integer>;

/// 0 or 1 for a condition. Requires a value for each variable that it meets. Throws Undefined.
Integer evaluate(const Term& term, const Bindings& values);
inline bool holds(const Term& condition, const Bindings& values) {
    return evaluate(condition, values) != 0;
}

/// A term made ready to be evaluated many times.
class IntegerFunction {
public:
    /// Requires that `names` has each of its variables. Of equal names the last counts.
    IntegerFunction(Term term, std::vector<std::string> names);

    /// Throws Undefined.
    Integer operator()(std::span<const Integer> values) const;
    /// False if it is undefined there, or if any step passes 64 bits.
    bool small(const std::int64_t* values, std::int64_t& out) const {
        return run(steps_.back(), values, out);
    }

private:
    struct Step {
        Op op;
        std::int64_t number;  ///< a constant, or the place of a variable
        std::uint32_t first, second, third;
    };
    bool run(const Step& step, const std::int64_t* values, std::int64_t& out) const;

    Term term_;
    std::vector<std::string> names_;
    std::vector<Step> steps_;
};

}  // namespace grundy::app
