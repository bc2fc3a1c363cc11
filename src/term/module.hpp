// Functions made of terms: the part of Python in which laws are written.
//
// interpreter.hpp runs a Module and printing.hpp writes it. The two agree provided that a list
// which is changed has one name, that no tuple is joined or compared with a list, and that what
// `range`, `reversed`, `enumerate`, `zip` and `accumulate` give is only looped over, once.
#pragma once

#include <functional>

#include "term/term.hpp"

namespace grundy::app {

struct Instruction;
using Block = std::vector<Instruction>;

struct Instruction {
    enum class Kind : std::uint8_t {
        assign,  ///< target = value, where the target may also be an item, or a tuple of targets
        update,  ///< target op= value
        append,  ///< target.append(value)
        run,     ///< the value alone, for a `pop`
        return_,
        if_,     ///< if value: body, else: otherwise
        for_,    ///< for target in value: body
        while_,  ///< while value: body
        break_,
        continue_,
        comment,  ///< the value is its text
    };

    Kind kind = Kind::return_;
    Term target;
    Term value;
    Op op = Op::add;
    Block body;
    Block otherwise;

    bool operator==(const Instruction&) const = default;
};

Instruction assign(Term target, Term value);
Instruction update(Term target, Op op, Term value);
Instruction append(Term list, Term item);
Instruction run_only(Term value);
Instruction return_(Term value);
Instruction if_then(Term condition, Block body, Block otherwise = {});
Instruction for_(Term target, Term sequence, Block body);
Instruction while_(Term condition, Block body);
Instruction break_();
Instruction continue_();
Instruction comment(std::string text);

struct Function {
    std::string name;
    std::vector<std::string> arguments;
    Block body;

    bool operator==(const Function&) const = default;
};

/// A name that a function reads but does not set is a global: a parameter of the rules. The last
/// function is the one to call.
using Module = std::vector<Function>;

/// The targets and values of all its instructions, at any depth.
Terms terms_of(const Block& block);
Terms terms_of(const Module& module);

/// The same, with each target and value put through `change`.
Block with_terms(Block block, const std::function<Term(const Term&)>& change);
/// The same, with a function and the calls to it named anew.
Module renamed(Module module, const std::string& from, const std::string& to);

bool uses(const Module& module, Op op);
bool uses(const Module& module, Instruction::Kind kind);
/// Whether a function calls itself.
bool is_recursive(const Module& module);

/// Its functions, arguments and variables.
std::vector<std::string> names_in(const Module& module);
/// `name`, with underscores added until it is none of `taken`, nor the list of an item `a[0]`.
std::string unused_name(std::string name, const std::vector<std::string>& taken);

}  // namespace grundy::app
