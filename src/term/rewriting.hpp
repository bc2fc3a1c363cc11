// Walks over terms, and substitution. A shared subterm is visited once.
#pragma once

#include <functional>
#include <optional>

#include "base/ordered.hpp"
#include "term/term.hpp"

namespace grundy::app {

using Substitution = OrderedMap<std::string, Term>;

/// Each distinct subterm once, a term after its own operands.
Terms subterms(const Terms& terms);
Terms subterms(const Term& term);

/// The names in them, in order of first appearance. Those that `each` binds are among them.
std::vector<std::string> variables(const Terms& terms);
std::vector<std::string> variables(const Term& term);
bool mentions(const Term& term, const std::string& name);
/// Whether each of its variables is one of `names`.
bool speaks_only_of(const Term& term, const std::vector<std::string>& names);

/// Rebuilds it from the leaves up, folding constants, with `change` applied to each new node.
Term rewritten(const Term& term, const std::function<Term(const Term&)>& change);

/// Replaces all the named variables at once. Requires that `each` binds none of them.
Term substitute(const Term& term, const Substitution& values);

struct LinearForm {
    OrderedMap<std::string, Integer> coefficients;  ///< none is 0 in what `linear` gives
    Integer constant;
};

/// Nothing unless it is plainly linear.
std::optional<LinearForm> linear(const Term& term);
/// The sum as a person would write it: what is added comes first.
Term from_linear(const LinearForm& form);

}  // namespace grundy::app
