#include "term/rewriting.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "term/linear_forms.hpp"

namespace grundy::app {

Terms subterms(const Terms& terms) {
    Terms found;
    std::unordered_set<Term> seen;
    std::vector<std::pair<const Term*, bool>> stack;
    const auto push = [&](const Terms& all) {
        for (std::size_t i = all.size(); i > 0; --i) stack.emplace_back(&all[i - 1], false);
    };
    for (push(terms); !stack.empty();) {
        const auto [term, expanded] = stack.back();
        stack.pop_back();
        if (expanded) {
            found.push_back(*term);
        } else if (seen.insert(*term).second) {
            stack.emplace_back(term, true);
            push(term->args());
        }
    }
    return found;
}

Terms subterms(const Term& term) { return subterms(Terms{term}); }

std::vector<std::string> variables(const Terms& terms) {
    std::vector<std::string> names;
    for (const Term& term : subterms(terms)) {
        if (term.is(Op::variable)) names.push_back(term.name());
    }
    return names;
}

std::vector<std::string> variables(const Term& term) { return variables(Terms{term}); }

bool mentions(const Term& term, const std::string& name) {
    return std::ranges::count(variables(term), name) > 0;
}

bool speaks_only_of(const Term& term, const std::vector<std::string>& names) {
    return std::ranges::all_of(variables(term), [&](const std::string& name) {
        return std::ranges::count(names, name) > 0;
    });
}

Term rewritten(const Term& term, const std::function<Term(const Term&)>& change) {
    std::unordered_map<Term, Term> done;
    for (const Term& node : subterms(term)) {
        Terms args;
        args.reserve(node.args().size());
        for (const Term& each : node.args()) args.push_back(done.at(each));
        done.emplace(node, change(with_args(node, std::move(args))));
    }
    return done.at(term);
}

Term substitute(const Term& term, const Substitution& values) {
    std::unordered_map<Term, Term> done;
    for (const Term& node : subterms(term)) {
        const auto given = node.is(Op::variable) ? values.find(node.name()) : values.end();
        Terms args;
        args.reserve(node.args().size());
        for (const Term& each : node.args()) args.push_back(done.at(each));
        done.emplace(
            node, given != values.end() ? as_int(given->second) : with_args(node, std::move(args)));
    }
    return done.at(term);
}

std::optional<LinearForm> linear(const Term& term) {
    const Op op = term.op();
    if (op == Op::variable) return LinearForm{{{term.name(), 1}}, 0};
    if (op == Op::integer) return LinearForm{{}, term.value()};
    if (op != Op::add && op != Op::subtract && op != Op::multiply && op != Op::negate) {
        return std::nullopt;
    }
    const std::optional<LinearForm> left = op == Op::negate ? LinearForm{} : linear(term.arg(0));
    const std::optional<LinearForm> right = linear(term.args().back());
    if (!left || !right) return std::nullopt;
    if (op != Op::multiply) return plus_multiple(*left, op == Op::add ? 1 : -1, *right);
    if (left->coefficients.empty()) return plus_multiple({}, left->constant, *right);
    if (right->coefficients.empty()) return plus_multiple({}, right->constant, *left);
    return std::nullopt;
}

Term from_linear(const LinearForm& form) {
    std::vector<std::pair<Integer, Term>> parts;
    for (const auto& [name, coefficient] : form.coefficients) {
        if (coefficient != 0) parts.emplace_back(coefficient, Term(abs(coefficient)) * var(name));
    }
    parts.emplace_back(form.constant, abs(form.constant));
    std::stable_partition(parts.begin(), parts.end(), [](const auto& p) { return p.first > 0; });
    Term total;
    for (const auto& [sign, part] : parts) {
        total = sign >= 0 ? total + part : total == Term(0) ? -part : total - part;
    }
    return total;
}

}  // namespace grundy::app
