#include "term/module.hpp"

#include <algorithm>

#include "term/rewriting.hpp"
#include "term/sequences.hpp"

namespace grundy::app {
namespace {

Instruction instruction(Instruction::Kind kind, Term target, Term value, Block body = {},
                        Block otherwise = {}) {
    return {kind,    std::move(target), std::move(value),
            Op::add, std::move(body),   std::move(otherwise)};
}

void for_each_instruction(const Block& block,
                          const std::function<void(const Instruction&)>& visit) {
    for (const Instruction& each : block) {
        visit(each);
        for_each_instruction(each.body, visit);
        for_each_instruction(each.otherwise, visit);
    }
}

}  // namespace

Instruction assign(Term target, Term value) {
    return instruction(Instruction::Kind::assign, std::move(target), std::move(value));
}
Instruction update(Term target, Op op, Term value) {
    return {Instruction::Kind::update, std::move(target), std::move(value), op, {}, {}};
}
Instruction append(Term list, Term item) {
    return instruction(Instruction::Kind::append, std::move(list), std::move(item));
}
Instruction run_only(Term value) {
    return instruction(Instruction::Kind::run, 0, std::move(value));
}
Instruction return_(Term value) {
    return instruction(Instruction::Kind::return_, 0, std::move(value));
}
Instruction if_then(Term condition, Block body, Block otherwise) {
    return instruction(Instruction::Kind::if_, 0, std::move(condition), std::move(body),
                       std::move(otherwise));
}
Instruction for_(Term target, Term sequence, Block body) {
    return instruction(Instruction::Kind::for_, std::move(target), std::move(sequence),
                       std::move(body));
}
Instruction while_(Term condition, Block body) {
    return instruction(Instruction::Kind::while_, 0, std::move(condition), std::move(body));
}
Instruction break_() { return instruction(Instruction::Kind::break_, 0, 0); }
Instruction continue_() { return instruction(Instruction::Kind::continue_, 0, 0); }
Instruction comment(std::string text) {
    return instruction(Instruction::Kind::comment, 0, text_term(std::move(text)));
}

Terms terms_of(const Block& block) {
    Terms terms;
    for_each_instruction(block, [&](const Instruction& each) {
        terms.insert(terms.end(), {each.target, each.value});
    });
    return terms;
}

Terms terms_of(const Module& module) {
    Terms terms;
    for (const Function& function : module) {
        const Terms own = terms_of(function.body);
        terms.insert(terms.end(), own.begin(), own.end());
    }
    return terms;
}

Block with_terms(Block block, const std::function<Term(const Term&)>& change) {
    for (Instruction& each : block) {
        each.target = change(each.target);
        each.value = change(each.value);
        each.body = with_terms(std::move(each.body), change);
        each.otherwise = with_terms(std::move(each.otherwise), change);
    }
    return block;
}

Module renamed(Module module, const std::string& from, const std::string& to) {
    const auto rename = [&](const Term& node) {
        return node.is(Op::call) && node.name() == from ? call_of(to, node.args()) : node;
    };
    for (Function& function : module) {
        if (function.name == from) function.name = to;
        function.body = with_terms(std::move(function.body),
                                   [&](const Term& term) { return rewritten(term, rename); });
    }
    return module;
}

bool uses(const Module& module, Op op) {
    bool updates = false;
    for (const Function& function : module) {
        for_each_instruction(function.body, [&](const Instruction& each) {
            updates = updates || (each.kind == Instruction::Kind::update && each.op == op);
        });
    }
    return updates ||
           std::ranges::any_of(subterms(terms_of(module)), [&](const Term& t) { return t.is(op); });
}

bool uses(const Module& module, Instruction::Kind kind) {
    bool found = false;
    for (const Function& function : module) {
        for_each_instruction(function.body,
                             [&](const Instruction& each) { found = found || each.kind == kind; });
    }
    return found;
}

bool is_recursive(const Module& module) {
    return std::ranges::any_of(module, [](const Function& function) {
        return std::ranges::any_of(subterms(terms_of(function.body)), [&](const Term& term) {
            return term.is(Op::call) && term.name() == function.name;
        });
    });
}

std::vector<std::string> names_in(const Module& module) {
    std::vector<std::string> names = variables(terms_of(module));
    for (const Function& function : module) {
        names.push_back(function.name);
        names.insert(names.end(), function.arguments.begin(), function.arguments.end());
    }
    return names;
}

std::string unused_name(std::string name, const std::vector<std::string>& taken) {
    const auto hides = [&](const std::string& other) {
        return other.substr(0, other.find('[')) == name;
    };
    while (std::ranges::any_of(taken, hides)) name += '_';
    return name;
}

}  // namespace grundy::app
