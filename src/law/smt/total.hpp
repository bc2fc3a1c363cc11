// Terms as straight-line programs that never raise: `x // 0` is 0 and `x % 0` is x.
//
// Induction evaluates terms away from their guards, and shares most of their subterms. A proof
// leaves division by zero open, so it covers this reading too.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "term/guarded.hpp"

namespace grundy::app::smt {

using Variables = std::vector<std::string>;

/// The values of the parameters, then of a state's variables, then perhaps of further variables.
using Sample = std::vector<Integer>;

struct SampleHash {
    std::size_t operator()(const Sample& sample) const;
};

/// The sum of the magnitudes.
Integer size_of(const Sample& sample);

/// A larger exponent counts as this, so the result is then only a hint.
constexpr std::int64_t max_exponent = 600;

/// The refusal of a term whose operation neither this nor the encoding knows.
Unsupported cannot_reason_about(const Term& term);

class TotalFunction {
public:
    /// Throws Unsupported for a variable that is not among `names`.
    TotalFunction(const Terms& terms, const Variables& names);
    TotalFunction(const Term& term, const Variables& names) : TotalFunction(Terms{term}, names) {}

    /// The value of each term. Requires a value for each name; further ones are ignored.
    [[nodiscard]] Sample operator()(std::span<const Integer> values) const;
    /// Whether the first term is nonzero.
    [[nodiscard]] bool holds(std::span<const Integer> values) const {
        return (*this)(values).front() != 0;
    }

private:
    /// Its operands are the results of earlier ones. A leaf has the place of its value in `first`.
    struct Operation {
        Op op;
        std::size_t first, second, third;
    };
    /// False if a number passes 64 bits.
    bool run_small(std::span<const Integer> values, std::int64_t* results) const;
    [[nodiscard]] Sample run_exact(std::span<const Integer> values) const;

    std::size_t arity_;
    Sample constants_;
    std::vector<Operation> operations_;
    std::vector<std::size_t> outputs_;
};

}  // namespace grundy::app::smt
