#include "law/guess/formula.hpp"

#include <algorithm>

#include "term/rewriting.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

// No function of Python can have this name.
constexpr const char* formula_name = "<formula>";

std::int64_t occurrences(const Term& term, const Term& part) {
    std::int64_t count = term == part ? 1 : 0;
    for (const Term& each : term.args()) count += occurrences(each, part);
    return count;
}

}  // namespace

Features features_of(const std::vector<std::string>& names) {
    Features features;
    features.reserve(names.size());
    for (const std::string& name : names) features.push_back({var(name), 1});
    return features;
}

Formula Formula::of(const Feature& value, Module helpers) {
    return {{return_(value.term)}, value.cost, std::move(helpers)};
}

std::optional<Term> Formula::term() const {
    if (body.size() != 1 || body[0].kind != Instruction::Kind::return_) return std::nullopt;
    return body[0].value;
}

bool Formula::is_recursive() const {
    return std::ranges::any_of(subterms(terms_of(body)), is_recursive_call);
}

Module Formula::as_module(const std::string& name,
                          const std::vector<std::string>& arguments) const {
    // A helper calls only itself and those before it.
    Module needed{{formula_name, arguments, body}};
    for (auto helper = helpers.rbegin(); helper != helpers.rend(); ++helper) {
        const auto calls_it = [&](const Term& term) {
            return term.is(Op::call) && term.name() == helper->name;
        };
        if (std::ranges::any_of(subterms(terms_of(needed)), calls_it)) {
            needed.insert(needed.begin(), *helper);
        }
    }
    return renamed(std::move(needed), formula_name, name);
}

Term recursive_call(Terms arguments) { return call_of(formula_name, std::move(arguments)); }

bool is_recursive_call(const Term& term) {
    return term.is(Op::call) && term.name() == formula_name;
}

Module joined(Module first, const Module& second) {
    for (const Function& function : second) {
        if (std::ranges::find(first, function) == first.end()) first.push_back(function);
    }
    return first;
}

Formula branch(const Feature& condition, const Formula& then, const Formula& otherwise) {
    Formula both{{if_then(condition.term, then.body)},
                 condition.cost + then.cost + otherwise.cost,
                 joined(then.helpers, otherwise.helpers)};
    both.body.insert(both.body.end(), otherwise.body.begin(), otherwise.body.end());
    return both;
}

Formula with_definitions(const Formula& formula, const std::vector<std::string>& names,
                         const Features& definitions, const Module& helpers) {
    Formula whole{{}, formula.cost, joined(helpers, formula.helpers)};
    Terms defining;
    defining.reserve(definitions.size());
    for (const Feature& definition : definitions) defining.push_back(definition.term);
    const std::vector<std::string> outer = variables(defining);
    if (formula.is_recursive()) {
        std::vector<std::string> taken = names_in(whole.helpers);
        taken.insert(taken.end(), outer.begin(), outer.end());
        const std::string name = unused_name("reduced_value", taken);
        whole.helpers = joined(whole.helpers, formula.as_module(name, names));
        whole.body = {return_(call_of(name, defining))};
        for (const Feature& definition : definitions) whole.cost += definition.cost;
        return whole;
    }
    Substitution inlined;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::int64_t uses = 0;
        for (const Term& term : terms_of(formula.body)) uses += occurrences(term, var(names[i]));
        if (uses > 0) whole.cost += definitions[i].cost - 1;
        const bool hides = std::ranges::find(outer, names[i]) != outer.end();
        if (uses > 1 && !hides && !is_leaf(defining[i].op())) {
            whole.body.push_back(assign(var(names[i]), defining[i]));
        } else {
            inlined[names[i]] = defining[i];
        }
    }
    const Block rest =
        with_terms(formula.body, [&](const Term& term) { return substitute(term, inlined); });
    whole.body.insert(whole.body.end(), rest.begin(), rest.end());
    return whole;
}

}  // namespace grundy::app::guess
