// Immutable terms that mean what they mean in Python.
//
// `==` compares structure, so the condition is written `eq(a, b)`; `/` is Python's `//`. Builders
// fold constants and nothing more, so a term prints as it was written. Those for sequences are in
// sequences.hpp.
#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "term/op.hpp"

namespace grundy::app {

class Term;
using Terms = std::vector<Term>;

/// A copy takes time O(1). By default it is 0.
class Term {
public:
    Term() : Term(Integer(0)) {}
    Term(const Integer& number) : Term(Op::integer, {}, "", number) {}
    template <std::integral Number>
    Term(Number number)
        : Term(std::same_as<Number, bool> ? Op::boolean : Op::integer, {}, "",
               static_cast<std::int64_t>(number)) {}
    /// As given, with no folding.
    Term(Op op, Terms args, std::string name = "", Integer value = 0);

    [[nodiscard]] Op op() const { return node_->op; }
    [[nodiscard]] const Terms& args() const { return node_->args; }
    [[nodiscard]] const Term& arg(std::size_t index) const { return node_->args.at(index); }
    /// Of an integer or a boolean.
    [[nodiscard]] const Integer& value() const { return node_->value; }
    /// Of a variable or a call; or the text itself.
    [[nodiscard]] const std::string& name() const { return node_->name; }
    /// Its nodes, counted as in a tree; at most 2^60.
    [[nodiscard]] std::int64_t size() const { return node_->size; }
    [[nodiscard]] std::size_t hash() const { return node_->hash; }

    [[nodiscard]] bool is(Op other) const { return op() == other; }
    [[nodiscard]] bool is_condition() const { return gives_condition(op()); }
    [[nodiscard]] bool is_constant() const { return is(Op::integer) || is(Op::boolean); }
    [[nodiscard]] bool is_true() const { return is(Op::boolean) && value() != 0; }
    [[nodiscard]] bool is_false() const { return is(Op::boolean) && value() == 0; }

    friend bool operator==(const Term& a, const Term& b) { return a.equals(b); }

    friend Term operator-(const Term& a) { return fold(Op::negate, a); }
    friend Term abs(const Term& a) { return fold(Op::abs, a); }
    friend Term operator+(const Term& a, const Term& b) { return fold(Op::add, a, b); }
    friend Term operator-(const Term& a, const Term& b) { return fold(Op::subtract, a, b); }
    friend Term operator*(const Term& a, const Term& b) { return fold(Op::multiply, a, b); }
    friend Term operator/(const Term& a, const Term& b) { return fold(Op::divide, a, b); }
    friend Term operator%(const Term& a, const Term& b) { return fold(Op::modulo, a, b); }
    friend Term operator^(const Term& a, const Term& b) { return fold(Op::bit_xor, a, b); }
    friend Term operator&(const Term& a, const Term& b) { return fold(Op::bit_and, a, b); }
    friend Term operator|(const Term& a, const Term& b) { return fold(Op::bit_or, a, b); }
    friend Term operator<<(const Term& a, const Term& b) { return fold(Op::shift_left, a, b); }
    friend Term operator>>(const Term& a, const Term& b) { return fold(Op::shift_right, a, b); }
    friend Term operator<(const Term& a, const Term& b) { return fold(Op::less, a, b); }
    friend Term operator<=(const Term& a, const Term& b) { return fold(Op::less_equal, a, b); }
    friend Term operator>(const Term& a, const Term& b) { return fold(Op::greater, a, b); }
    friend Term operator>=(const Term& a, const Term& b) { return fold(Op::greater_equal, a, b); }

private:
    struct Node {
        Op op;
        Terms args;
        std::string name;
        Integer value;
        std::int64_t size = 1;
        std::size_t hash = 0;
    };
    [[nodiscard]] bool equals(const Term& other) const;
    static Term fold(Op op, const Term& a);
    static Term fold(Op op, const Term& a, const Term& b);

    std::shared_ptr<const Node> node_;
};

Term var(std::string name);

/// The term `op(args...)` as its builder makes it. Requires that `op` is no leaf and no call.
Term make_term(Op op, Terms args);
/// The same operation on other operands.
Term with_args(const Term& term, Terms args);

/// Python's `int(term)` for a condition; any other term stays as it is.
Term as_int(const Term& term);
/// Python's `bool(term)`. Requires a condition or an integer.
Term as_condition(const Term& term);

Term eq(const Term& a, const Term& b);
Term ne(const Term& a, const Term& b);
Term minimum(const Term& a, const Term& b);
Term maximum(const Term& a, const Term& b);
Term power(const Term& base, const Term& exponent);

Term not_(const Term& condition);
Term and_(const Terms& conditions);
Term or_(const Terms& conditions);
template <class... More>
Term and_(const Term& a, const Term& b, const More&... more) {
    return and_(Terms{a, b, more...});
}
template <class... More>
Term or_(const Term& a, const Term& b, const More&... more) {
    return or_(Terms{a, b, more...});
}
Term implies(const Term& premise, const Term& conclusion);
/// `then if condition else otherwise`: a condition when both branches are.
Term if_(const Term& condition, const Term& then, const Term& otherwise);

Terms conjuncts(const Term& condition);

}  // namespace grundy::app

template <>
struct std::hash<grundy::app::Term> {
    std::size_t operator()(const grundy::app::Term& term) const { return term.hash(); }
};
