// Builders of terms over lists, words and tables. For the other operations, use `make_term`.
#pragma once

#include "base/datum.hpp"
#include "term/term.hpp"

namespace grundy::app {

inline Term none() { return {Op::none, {}}; }
inline Term text_term(std::string text) { return {Op::text, {}, std::move(text)}; }
inline Term tuple_term(Terms items) { return {Op::tuple, std::move(items)}; }
inline Term list_term(Terms items = {}) { return {Op::list, std::move(items)}; }
/// The literal, with tuples for lists.
Term literal(const Datum& value);

inline Term item_at(const Term& sequence, const Term& index) {
    return {Op::item, {sequence, as_int(index)}};
}
inline Term slice_of(const Term& sequence, const Term& low, const Term& high,
                     const Term& step = none()) {
    return {Op::slice, {sequence, low, high, step}};
}
inline Term is_in(const Term& item, const Term& sequence) { return {Op::in, {item, sequence}}; }
inline Term length_of(const Term& sequence) { return {Op::length, {sequence}}; }
inline Term call_of(std::string function, Terms args) {
    return {Op::call, std::move(args), std::move(function)};
}

/// `for target in sequence if condition`. A target is a variable, or a tuple of targets.
struct ForClause {
    Term target;
    Term sequence;
    Term condition = true;
};
/// `[element for ...]`. Its operands are `element`, and then the three of each clause.
Term each(const Term& element, const std::vector<ForClause>& clauses);

/// Provers name the items of a list `a[0]`, `a[1]`, ... This turns such variables into `Op::item`.
Term with_indexing(const Term& term);

}  // namespace grundy::app
