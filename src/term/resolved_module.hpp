// A Module with numbers for its names, and its literals evaluated: what the interpreter runs.
#pragma once

#include "base/datum.hpp"
#include "term/module.hpp"

namespace grundy::app {

struct ResolvedTerm {
    Op op = Op::none;  ///< `none` stands for every constant
    Datum constant;
    std::size_t slot = 0;  ///< of a variable, or the place of a function
    bool is_global = false;
    std::vector<ResolvedTerm> args;
};

struct ResolvedInstruction {
    Instruction::Kind kind;
    Op op;
    ResolvedTerm target, value;
    std::vector<ResolvedInstruction> body, otherwise;
    /// Of a `for` that gives the name of its list another value: it goes on with the old one.
    bool loops_over_copy = false;
};

struct ResolvedFunction {
    std::size_t slots = 0;  ///< the arguments come first
    std::vector<ResolvedInstruction> body;
};

struct ResolvedModule {
    explicit ResolvedModule(const Module& module);

    std::vector<ResolvedFunction> functions;
    std::vector<std::string> globals;
};

}  // namespace grundy::app
