#include "law/guess/tidy.hpp"

#include <algorithm>

#include "law/guess/algebra.hpp"
#include "law/guess/naming.hpp"
#include "term/rewriting.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

bool is_call_of(const Term& term, const Function& function) {
    return term.is(Op::call) && term.name() == function.name;
}

void rewrite_all(Module& module, const std::function<Term(const Term&)>& change) {
    for (Function& function : module) {
        function.body = with_terms(std::move(function.body),
                                   [&](const Term& term) { return rewritten(term, change); });
    }
}

bool sets_name(const Block& block, const std::string& name) {
    const auto names_it = [&](const Term& target) {
        return std::ranges::count(variables(target), name) > 0;
    };
    const auto binds_it = [&](const Term& term) {
        for (std::size_t i = 1; term.is(Op::each) && i < term.args().size(); i += 3) {
            if (names_it(term.arg(i))) return true;
        }
        return false;
    };
    return std::ranges::any_of(block, [&](const Instruction& each) {
        return names_it(each.target) || std::ranges::any_of(subterms(each.value), binds_it) ||
               sets_name(each.body, name) || sets_name(each.otherwise, name);
    });
}

/// Whether within the function `name` is what it is in each caller.
bool keeps_value(const Module& module, const Function& function, const std::string& name) {
    if (sets_name(function.body, name)) return false;
    const auto argument = std::ranges::find(function.arguments, name);
    if (argument == function.arguments.end()) return true;
    return std::ranges::all_of(subterms(terms_of(module)), [&](const Term& term) {
        return !is_call_of(term, function) ||
               term.arg(argument - function.arguments.begin()) == var(name);
    });
}

void drop_argument(Module& module, Function& function, const std::string& name) {
    const auto argument = std::ranges::find(function.arguments, name);
    if (argument == function.arguments.end()) return;
    const std::ptrdiff_t place = argument - function.arguments.begin();
    function.arguments.erase(argument);
    rewrite_all(module, [&](const Term& term) {
        if (!is_call_of(term, function)) return term;
        Terms args = term.args();
        args.erase(args.begin() + place);
        return call_of(term.name(), std::move(args));
    });
}

void read_as_global(Module& module, const std::string& name) {
    const auto keeps = [&](const Function& each) { return keeps_value(module, each, name); };
    if (std::ranges::all_of(module, keeps)) {
        for (Function& function : module) drop_argument(module, function, name);
    } else if (keeps(module.back())) {
        drop_argument(module, module.back(), name);
    }
}

bool is_tail_call(const Instruction& instruction, const Function& function) {
    return instruction.kind == Instruction::Kind::return_ &&
           is_call_of(instruction.value, function);
}

/// The assignment that stands for a tail call.
Instruction step_of(const Term& call, const Function& function) {
    Terms targets;
    Terms values;
    for (std::size_t i = 0; i < function.arguments.size(); ++i) {
        if (call.arg(i) == var(function.arguments[i])) continue;
        targets.push_back(var(function.arguments[i]));
        values.push_back(call.arg(i));
    }
    if (targets.size() == 1) return assign(targets[0], values[0]);
    return assign(tuple_term(std::move(targets)), tuple_term(std::move(values)));
}

Block with_steps(const Block& block, const Function& function, bool is_outermost) {
    Block changed;
    for (Instruction each : block) {
        if (is_tail_call(each, function)) {
            changed.push_back(step_of(each.value, function));
            if (!is_outermost) changed.push_back(continue_());
            break;
        }
        if (each.kind == Instruction::Kind::if_) each.body = with_steps(each.body, function, false);
        changed.push_back(std::move(each));
    }
    return changed;
}

/// A loop can take millions of steps, where calls would overflow the stack.
void turn_tail_calls_into_loop(Function& function) {
    const auto recurs = [&](const Block& block) {
        return is_recursive({{function.name, {}, block}});
    };
    const Block body = function.body;
    if (!recurs(body)) return;
    const Block steps = with_steps(body, function, true);
    if (recurs(steps)) return;
    const Instruction& first = body[0];
    Block rest(body.begin() + 1, body.end());
    const bool is_guarded = first.kind == Instruction::Kind::if_ && first.body.size() == 1;
    if (is_guarded && is_tail_call(first.body[0], function) && !recurs(rest)) {
        rest.insert(rest.begin(), while_(first.value, {step_of(first.body[0].value, function)}));
        function.body = std::move(rest);
    } else if (is_guarded && rest.size() == 1 && is_tail_call(rest[0], function) &&
               first.body[0].kind == Instruction::Kind::return_ && !recurs(first.body)) {
        function.body = {while_(not_(first.value), {step_of(rest[0].value, function)}),
                         first.body[0]};
    } else {
        function.body = {while_(true, steps)};
    }
}

/// `not f(n)` for `f(n) == 0`, where `f` gives a truth.
void write_negations(Module& module, const std::string& function) {
    rewrite_all(module, [&](const Term& term) {
        const bool negates = term.is(Op::equal) && term.arg(0).is(Op::call) &&
                             term.arg(0).name() == function && term.arg(1) == Term(0);
        return negates ? Term(Op::not_, {term.arg(0)}) : term;
    });
}

}  // namespace

Claim as_claim(const Formula& formula, ClaimKind kind, const std::vector<std::string>& names,
               const std::vector<std::string>& parameters) {
    Claim claim{kind, names, {}};
    Module module = formula.as_module(claim.function(), names);
    for (const std::string& name : names) {
        if (std::ranges::count(parameters, name) == 0) continue;
        std::erase(claim.arguments, name);
        read_as_global(module, name);
    }
    std::vector<std::string> taken = names;
    taken.insert(taken.end(), parameters.begin(), parameters.end());
    for (const Function& function : module) taken.push_back(function.name);
    for (Function& function : module) {
        function.body = with_terms(std::move(function.body), simplified);
        name_repeats(function, taken);
        turn_tail_calls_into_loop(function);
    }
    const std::vector<std::string> arguments = module.back().arguments;
    std::string own_name = claim.function();
    if (arguments != claim.arguments) {  // the recurrence changes a parameter
        own_name = unused_name(std::string(to_string(kind)) + "_at", names_in(module));
        module = renamed(std::move(module), claim.function(), own_name);
        Terms given;
        given.reserve(arguments.size());
        for (const std::string& name : arguments) given.push_back(var(name));
        module.push_back({claim.function(), claim.arguments, {return_(call_of(own_name, given))}});
    }
    if (kind == ClaimKind::wins) write_negations(module, own_name);
    claim.module = std::move(module);
    return claim;
}

}  // namespace grundy::app::guess
