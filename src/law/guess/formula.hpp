// A guess while it is being made: the body of a function of every name of the evidence.
#pragma once

#include "law/claim.hpp"

namespace grundy::app::guess {

/// A term, and how much of it a reader has to take in: a name costs 1, and so does an operator.
struct Feature {
    Term term;
    int cost = 1;

    bool operator==(const Feature&) const = default;
};
using Features = std::vector<Feature>;

/// Each name as a feature.
Features features_of(const std::vector<std::string>& names);

/// `body` returns what a claim of its kind returns. `helpers` defines what it calls.
struct Formula {
    Block body;
    int cost = 1;
    Module helpers = {};

    /// `return term`.
    static Formula of(const Feature& value, Module helpers = {});

    /// The term, if the body is one `return`.
    [[nodiscard]] std::optional<Term> term() const;
    /// Whether the body has a `recursive_call`.
    [[nodiscard]] bool is_recursive() const;
    /// The helpers that it needs, and last itself as the function `name` of `arguments`. Requires
    /// every name of the evidence, in order, if it is recursive.
    [[nodiscard]] Module as_module(const std::string& name,
                                   const std::vector<std::string>& arguments) const;

    bool operator==(const Formula&) const = default;
};

/// The formula's own value at these values of all its names.
Term recursive_call(Terms arguments);
bool is_recursive_call(const Term& term);

/// The functions of both, each once.
Module joined(Module first, const Module& second);

/// `then` where the condition holds, and else `otherwise`.
Formula branch(const Feature& condition, const Formula& then, const Formula& otherwise);

/// A formula over `names`, as a formula over what their `definitions` are made of. `helpers`
/// defines what those call.
Formula with_definitions(const Formula& formula, const std::vector<std::string>& names,
                         const Features& definitions, const Module& helpers = {});

}  // namespace grundy::app::guess
