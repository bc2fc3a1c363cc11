// A position or a command-line value whose integers are terms.
#pragma once

#include <variant>

#include "base/value.hpp"
#include "term/evaluation.hpp"
#include "term/rewriting.hpp"

namespace grundy::app {

/// An integer term, a constant that is no integer, or a tuple of such. A position is a tuple of
/// the arguments of `moves`, even when there is one.
class Symbolic {
public:
    using Items = std::vector<Symbolic>;

    /// The empty tuple.
    Symbolic() = default;
    Symbolic(Term term) : content_(std::move(term)) {}
    static Symbolic tuple(Items items);
    /// Its integers become terms, and its lists tuples.
    static Symbolic of(const Value& value);

    [[nodiscard]] bool is_term() const { return std::holds_alternative<Term>(content_); }
    [[nodiscard]] bool is_tuple() const { return std::holds_alternative<Items>(content_); }
    [[nodiscard]] const Term& term() const { return std::get<Term>(content_); }
    [[nodiscard]] const Items& items() const { return std::get<Items>(content_); }
    [[nodiscard]] const Value& constant() const { return std::get<Value>(content_); }

    /// The terms within it, from the left.
    [[nodiscard]] Terms integers() const;
    [[nodiscard]] Symbolic substituted(const Substitution& values) const;
    /// The real value. Throws Undefined.
    [[nodiscard]] Value at(const Bindings& values) const;

    [[nodiscard]] std::size_t hash() const;
    bool operator==(const Symbolic&) const = default;

private:
    std::variant<Items, Term, Value> content_;
};

using SymbolicValues = OrderedMap<std::string, Symbolic>;

/// Of a dict.
SymbolicValues symbolic_values(const Value& values);

}  // namespace grundy::app

template <>
struct std::hash<grundy::app::Symbolic> {
    std::size_t operator()(const grundy::app::Symbolic& value) const { return value.hash(); }
};
