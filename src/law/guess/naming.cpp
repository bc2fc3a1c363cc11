#include "law/guess/naming.hpp"

#include <algorithm>

#include "term/rewriting.hpp"

namespace grundy::app::guess {
namespace {

using NameList = std::vector<std::string>;
using Counts = OrderedMap<Term, int>;

/// Whether it only branches, returns, and gives names that are not among `given`.
bool is_straight(const Block& block, NameList given) {
    using Kind = Instruction::Kind;
    for (const Instruction& each : block) {
        if (each.kind == Kind::assign) {
            const std::string& name = each.target.name();
            if (!each.target.is(Op::variable) || std::ranges::count(given, name) > 0) return false;
            given.push_back(name);
        } else if (each.kind == Kind::if_) {
            if (!is_straight(each.body, given) || !is_straight(each.otherwise, given)) return false;
        } else if (each.kind != Kind::return_ && each.kind != Kind::comment) {
            return false;
        }
    }
    return true;
}

bool is_infix(const Term& term) { return Op::add <= term.op() && term.op() <= Op::negate; }

int operator_count(const Term& term) {
    int count = is_leaf(term.op()) ? 0 : 1;
    for (const Term& each : term.args()) count += operator_count(each);
    return count;
}

bool is_worth_a_name(const Term& term) {
    const Op op = term.op();
    const bool is_multiple = op == Op::multiply && term.arg(0).is_constant();
    if (is_infix(term)) return operator_count(term) > 1 && !is_multiple;
    return (Op::abs <= op && op <= Op::bit_count) || (Op::length < op && op <= Op::index_of) ||
           (op == Op::length && operator_count(term) > 1) || op == Op::sorted ||
           op == Op::sorted_descending || op == Op::call;
}

/// A long modulus counts twice. What is inside a comprehension may use its names, and is left out.
void count_terms(const Term& term, Counts& counts) {
    if (term.is(Op::each)) return;
    if (is_worth_a_name(term)) ++counts[term];
    if (term.is(Op::modulo) && is_infix(term.arg(1)) && is_worth_a_name(term.arg(1))) {
        ++counts[term.arg(1)];
    }
    for (const Term& each : term.args()) count_terms(each, counts);
}

bool always_evaluates(const Term& term, const Term& part) {
    if (term == part) return true;
    if (term.is(Op::each)) return false;
    const bool is_lazy = term.is(Op::and_) || term.is(Op::or_) || term.is(Op::if_);
    if (is_lazy) return always_evaluates(term.arg(0), part);
    return std::ranges::any_of(term.args(),
                               [&](const Term& each) { return always_evaluates(each, part); });
}

/// Whether an earlier part of its condition may be what keeps it from failing.
bool may_need_guard(const Term& term, const std::string& own_function) {
    return std::ranges::any_of(subterms(term), [&](const Term& node) {
        const bool is_extreme = node.is(Op::min_of) || node.is(Op::max_of);
        return node.is(Op::item) || node.is(Op::index_of) || node.is(Op::isqrt) ||
               (is_extreme && node.args().size() == 1) ||
               (node.is(Op::call) && node.name() != own_function);
    });
}

Term with_name(const Term& term, const Term& part, const Term& name) {
    if (term == part) return name;
    if (term.is(Op::each) || term.size() <= part.size()) return term;
    Terms args;
    args.reserve(term.args().size());
    for (const Term& each : term.args()) args.push_back(with_name(each, part, name));
    return with_args(term, std::move(args));
}

NameList wished_names(const Term& term, const Block& users, const std::string& own_function) {
    const auto is_modulus = [&](const Term& node) {
        return node.is(Op::modulo) && node.arg(1) == term;
    };
    if (std::ranges::any_of(subterms(terms_of(users)), is_modulus)) return {"period", "modulus"};
    switch (term.op()) {
        case Op::modulo:
            if (term.arg(1) == Term(2)) return {"parity", "odd"};
            if (term.arg(0).is(Op::modulo)) return {"offset"};
            return {"rest", "inner", "left"};
        case Op::divide: return {"quotient", "share"};
        case Op::abs: return {"distance"};
        case Op::xor_of: return {"nim_sum"};
        case Op::add:
        case Op::sum: return {"total"};
        case Op::subtract: return {"gap"};
        case Op::length:
        case Op::count: return {"count"};
        case Op::max:
        case Op::max_of: return {"largest"};
        case Op::min:
        case Op::min_of: return {"least"};
        case Op::sorted:
        case Op::sorted_descending: return {"ordered"};
        default: break;
    }
    return term.is(Op::call) && term.name() == own_function ? NameList{"earlier"} : NameList{};
}

std::string fresh_name(NameList wishes, const NameList& taken) {
    wishes.insert(wishes.end(), {"t", "u", "v", "w", "z"});
    for (const std::string& wish : wishes) {
        if (std::ranges::count(taken, wish) == 0) return wish;
    }
    return unused_name("t", taken);
}

/// The largest term of the first instruction's own that `block` repeats.
std::optional<Term> repeated_term(const Block& block, const std::string& own_function) {
    const Term& head = block[0].value;
    Counts own;
    Counts all;
    count_terms(head, own);
    if (own.empty()) return std::nullopt;
    for (const Term& term : terms_of(block)) count_terms(term, all);
    std::optional<Term> largest;
    for (const auto& entry : own) {
        const Term& term = entry.first;
        if (all.at(term) < 2 || (largest && largest->size() >= term.size())) continue;
        if (always_evaluates(head, term) || !may_need_guard(term, own_function)) largest = term;
    }
    return largest;
}

void name_in_block(Block& block, const std::string& own_function, NameList taken) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        Block rest(block.begin() + i, block.end());
        while (const std::optional<Term> term = repeated_term(rest, own_function)) {
            Instruction naming = rest[0];
            if (naming.kind == Instruction::Kind::assign && naming.value == *term) {
                rest.erase(rest.begin());
            } else {
                taken.push_back(fresh_name(wished_names(*term, rest, own_function), taken));
                naming = assign(var(taken.back()), *term);
            }
            rest = with_terms(std::move(rest), [&](const Term& each) {
                return with_name(each, *term, naming.target);
            });
            rest.insert(rest.begin(), std::move(naming));
        }
        block.resize(i);
        block.insert(block.end(), rest.begin(), rest.end());
        name_in_block(block[i].body, own_function, taken);
        name_in_block(block[i].otherwise, own_function, taken);
    }
}

}  // namespace

void name_repeats(Function& function, std::vector<std::string> taken) {
    if (!is_straight(function.body, function.arguments)) return;
    const NameList own = names_in({function});
    taken.insert(taken.end(), own.begin(), own.end());
    name_in_block(function.body, function.name, std::move(taken));
}

}  // namespace grundy::app::guess
