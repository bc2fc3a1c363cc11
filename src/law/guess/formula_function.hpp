// Evaluates a formula as it would be printed, within 64 bits where that is possible.
#pragma once

#include "law/guess/formula.hpp"
#include "law/guess/table.hpp"
#include "term/evaluation.hpp"

namespace grundy::app::guess {

class FormulaFunction {
public:
    FormulaFunction(const Formula& formula, ClaimKind kind, std::vector<std::string> names);

    /// The coded value; `no_value` if it fails, or recurs for too long to be of use far out.
    std::int64_t operator()(const Case& point);

    /// The coded value as one term over integers, unless it has loops, calls or sequences.
    [[nodiscard]] const std::optional<Term>& term() const { return term_; }

private:
    std::vector<std::string> names_;
    Claim claim_;
    bool is_recursive_;
    std::optional<Term> term_;
    std::optional<IntegerFunction> small_;
    std::optional<ClaimFunction> general_;
    Point operands_;
};

}  // namespace grundy::app::guess
