// Undoes the unrolling of a loop over a table, so that the generated code stays short.
#include <algorithm>

#include "engine/dense/flat_move.hpp"
#include "term/sequences.hpp"

namespace grundy::app::dense {
namespace {

constexpr std::size_t min_rolled_moves = 8;
constexpr const char* entry_name = "#entry";

Term without_numbers(const Term& term) {
    if (is_leaf(term.op())) return term.is(Op::integer) ? Term(0) : term;
    Terms args = term.args();
    for (Term& each : args) each = without_numbers(each);
    return {term.op(), std::move(args)};
}

/// Equal for moves without loops that differ only in their numbers.
Term outline_of(const FlatMove& move) {
    Terms outline{move.again, without_numbers(tuple_term(move.terms()))};
    // Forms and movers stay apart, so that what a move does to them is a constant.
    const auto is_ours = [](const std::string& name) { return name.starts_with('#'); };
    for (const Term& condition : conjuncts(move.scope.guard)) {
        if (std::ranges::any_of(variables(condition), is_ours)) outline.push_back(condition);
    }
    return tuple_term(std::move(outline));
}

/// The term that is `terms[entry]`. Requires that they differ only in their numbers.
Term merged_term(const Terms& terms) {
    const Term& first = terms[0];
    if (std::ranges::count(terms, first) == std::ssize(terms)) return first;
    if (first.is(Op::integer)) {
        const Integer step = terms[1].value() - first.value();
        const auto is_uneven = [&](const Term& a, const Term& b) {
            return b.value() - a.value() != step;
        };
        if (std::adjacent_find(terms.begin(), terms.end(), is_uneven) == terms.end()) {
            return first + Term(step) * var(entry_name);
        }
        return item_at(tuple_term(terms), var(entry_name));
    }
    Terms args = first.args();
    for (std::size_t i = 0; i < args.size(); ++i) {
        Terms column = terms;
        for (Term& term : column) term = Term(term.arg(i));
        args[i] = merged_term(column);
    }
    return {first.op(), std::move(args)};
}

FlatMove rolled_group(const std::vector<FlatMove>& moves) {
    Terms rows;
    rows.reserve(moves.size());
    for (const FlatMove& move : moves) rows.push_back(tuple_term(move.terms()));
    const Terms terms = merged_term(rows).args();

    const Terms conditions = conjuncts(terms[0]);
    const auto inner = std::ranges::find_if(conditions, [](const Term& condition) {
        return std::ranges::count(variables(condition), entry_name) > 0;
    });
    const Loop loop{entry_name, 0, moves.size() - 1, and_(Terms(inner, conditions.end()))};
    FlatMove whole = moves[0];
    whole.scope = {and_(Terms(conditions.begin(), inner)), {loop}};
    std::size_t next = 1;
    for (Terms& part : whole.parts) {
        for (Term& term : part) term = terms[next++];
    }
    return whole;
}

}  // namespace

std::vector<FlatMove> rolled(const std::vector<FlatMove>& moves) {
    OrderedMap<Term, std::vector<FlatMove>> groups;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        groups[moves[i].scope.loops.empty() ? outline_of(moves[i]) : Term(i)].push_back(moves[i]);
    }
    std::vector<FlatMove> kept;
    for (const auto& [outline, group] : groups) {
        if (group.size() >= min_rolled_moves) {
            kept.push_back(rolled_group(group));
        } else {
            kept.insert(kept.end(), group.begin(), group.end());
        }
    }
    return kept;
}

}  // namespace grundy::app::dense
