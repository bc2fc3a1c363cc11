// A question's domain as conditions on natural numbers, and its small points.
#pragma once

#include "law/automata/formulas.hpp"
#include "law/question.hpp"

namespace grundy::app::automata {

class Domain {
public:
    /// Requires base 2. Throws Unsupported for negative numbers and for lists of no fixed length.
    Domain(const LawQuestion& question, Translator& translator);

    /// Up to about `most` points near the least corner, the nearest first.
    [[nodiscard]] std::vector<Bindings> small_points(Translator& translator,
                                                     std::int64_t most) const;

    /// The question's names, with terms for the symbolic ones.
    SymbolicValues values;
    /// The symbolic integers; a list `a` gives `a[0]`, `a[1]`, ...
    std::vector<std::string> variables;
    /// The symbolic names that are parameters of the rules.
    std::vector<std::string> parameters;
    /// The other symbolic names, which a claim takes.
    std::vector<std::string> arguments;
    /// The spans.
    Term condition = true;
    /// The spans without the upper ends that are unlikely to matter to the law.
    Term open_ended = true;

    /// The symbolic names as a dict, given a value for each of `variables`.
    [[nodiscard]] Value named_values(const Bindings& point) const;
    /// Makes `largest` hold, for each symbolic name, at least its numbers at this point.
    void note_largest(const Bindings& point, Bindings& largest) const;

private:
    [[nodiscard]] Term end_of(const Term& end) const;

    std::vector<std::string> names_;
};

/// False for a limit such as n <= 10**9, which a law is simpler without.
bool is_small(const Term& condition);

}  // namespace grundy::app::automata
