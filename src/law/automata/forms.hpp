// Known forms of law: xor, counts of digits, powers of two, the golden ratio, Fibonacci numbers.
#pragma once

#include "law/automata/relation.hpp"
#include "law/claim.hpp"

namespace grundy::app::automata {

/// `result`, after `steps` have given names to some of its parts.
struct Form {
    Term result;
    std::vector<std::pair<std::string, Term>> steps = {};
    std::string remark = {};

    /// With the steps put in.
    [[nodiscard]] Term formula() const;
    [[nodiscard]] Integer at(Bindings point) const;
    /// The body of a claim. It hides none of `names`.
    [[nodiscard]] Block body(const Tracks& names) const;
};

/// Candidates for Grundy values or for wins, over these variables, the shortest first.
std::vector<Form> candidate_forms(Numeration numeration, ClaimKind kind, const Tracks& names);

}  // namespace grundy::app::automata
