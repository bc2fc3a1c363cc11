// The terms of a plan, evaluated without compiling them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "../../../python/grundy/detail/dense/runtime/job.hpp"
#include "base/value.hpp"

namespace grundy::app::dense {

using namespace grundy::dense;

class Term {
public:
    /// `packed` is as python/grundy/detail/dense/plan.py writes it; `names` are those in scope.
    Term(const Value& packed, const std::vector<std::string>& names);

    /// `values` go with the names. Sets `failed` where Python raises or a value passes 2^62.
    Int operator()(std::span<const Int> values, bool& failed) const;

    /// About how many instructions it compiles to.
    [[nodiscard]] double cost() const;

private:
    enum class Op : std::uint8_t;

    Op op_;
    Int number_ = 0;
    std::vector<Term> arguments_;
};

}  // namespace grundy::app::dense
