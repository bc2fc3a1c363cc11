#include "term/sequences.hpp"

#include "term/rewriting.hpp"

namespace grundy::app {
namespace {

Term indexed_variable(const std::string& name) {
    const std::size_t bracket = name.rfind('[');
    if (bracket == std::string::npos) return var(name);
    return item_at(indexed_variable(name.substr(0, bracket)), std::stoll(name.substr(bracket + 1)));
}

}  // namespace

Term literal(const Datum& value) {
    if (value.is_absent()) return none();
    if (value.is_integer()) return value.integer();
    if (value.is_word()) return text_term(value.text());
    Terms items;
    items.reserve(value.items().size());
    for (const Datum& item : value.items()) items.push_back(literal(item));
    return tuple_term(std::move(items));
}

Term each(const Term& element, const std::vector<ForClause>& clauses) {
    Terms args{element};
    for (const ForClause& clause : clauses) {
        args.insert(args.end(), {clause.target, clause.sequence, as_condition(clause.condition)});
    }
    return {Op::each, std::move(args)};
}

Term with_indexing(const Term& term) {
    return rewritten(term, [](const Term& node) {
        return node.is(Op::variable) ? indexed_variable(node.name()) : node;
    });
}

}  // namespace grundy::app
