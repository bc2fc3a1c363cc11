#include "term/term.hpp"

#include "base/ordered.hpp"
#include "grundy/core/id_table.hpp"
#include "term/arithmetic.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_folded_bits = 1 << 16;
constexpr std::int64_t max_term_size = std::int64_t{1} << 60;

bool is_number(const Term& term, std::int64_t number) {
    return term.is(Op::integer) && term.value() == number;
}

std::optional<Term> folded(Op op, const Term& first, const Term& last) {
    if (first.is(Op::integer) && last.is(Op::integer)) {
        const bool grows = op == Op::power || op == Op::shift_left;
        if (grows && last.value() * first.value().bit_length() > max_folded_bits) {
            return std::nullopt;
        }
        try {
            const Integer value = calculate(op, first.value(), last.value());
            return is_comparison(op) ? Term(value != 0) : Term(value);
        } catch (const Undefined&) {
            return std::nullopt;
        }
    }
    if (is_comparison(op) && first == last) {
        return Term(op == Op::equal || op == Op::less_equal || op == Op::greater_equal);
    }
    const bool adds = op == Op::add || op == Op::subtract;
    const bool scales = op == Op::multiply || op == Op::divide || op == Op::power;
    if ((adds && is_number(last, 0)) || (scales && is_number(last, 1))) return first;
    if ((op == Op::add && is_number(first, 0)) || (op == Op::multiply && is_number(first, 1))) {
        return last;
    }
    if (adds && last.is(Op::integer) && last.value() < 0) {
        return Term(op == Op::add ? Op::subtract : Op::add, {first, -last.value()});
    }
    return std::nullopt;
}

Term joined(Op op, const Terms& conditions) {
    const bool neutral = op == Op::and_;
    OrderedSet<Term> kept;
    for (const Term& given : conditions) {
        Term condition = as_condition(given);
        if (condition.is(op)) {
            kept.insert(condition.args().begin(), condition.args().end());
        } else if (!condition.is(Op::boolean)) {
            kept.insert(condition);
        } else if (condition.is_true() != neutral) {
            return condition;
        }
    }
    if (kept.size() > 1) return {op, kept.values_container()};
    return kept.empty() ? Term(neutral) : kept.front();
}

}  // namespace

Term::Term(Op op, Terms args, std::string name, Integer value) {
    Node node{op, std::move(args), std::move(name), std::move(value)};
    node.hash =
        detail::mix_hash(static_cast<std::size_t>(op) + 1, std::hash<Integer>()(node.value));
    if (!node.name.empty()) {
        node.hash = detail::mix_hash(node.hash, std::hash<std::string>()(node.name));
    }
    for (const Term& each : node.args) {
        node.size = std::min(node.size + each.size(), max_term_size);
        node.hash = detail::mix_hash(node.hash, each.hash());
    }
    node_ = std::make_shared<const Node>(std::move(node));
}

bool Term::equals(const Term& other) const {
    return node_ == other.node_ ||
           (hash() == other.hash() && op() == other.op() && value() == other.value() &&
            name() == other.name() && args() == other.args());
}

Term Term::fold(Op op, const Term& a) { return make_term(op, {a}); }

Term Term::fold(Op op, const Term& a, const Term& b) { return make_term(op, {a, b}); }

Term var(std::string name) { return {Op::variable, {}, std::move(name)}; }

Term make_term(Op op, Terms args) {
    switch (op) {
        case Op::not_: return not_(args.at(0));
        case Op::and_:
        case Op::or_: return joined(op, args);
        case Op::if_: return if_(args.at(0), args.at(1), args.at(2));
        default: break;
    }
    if (!is_arithmetic(op)) return {op, std::move(args)};
    for (Term& each : args) each = as_int(each);
    if (auto simpler = folded(op, args.front(), args.back())) return *simpler;
    return {op, std::move(args)};
}

Term with_args(const Term& term, Terms args) {
    if (args == term.args()) return term;
    if (term.is(Op::call)) return {Op::call, std::move(args), term.name()};
    return make_term(term.op(), std::move(args));
}

Term as_int(const Term& term) {
    if (term.is(Op::boolean)) return term.value();
    return term.is_condition() ? Term(Op::if_, {term, 1, 0}) : term;
}

Term as_condition(const Term& term) {
    if (term.is(Op::if_) && is_number(term.arg(1), 1) && is_number(term.arg(2), 0)) {
        return term.arg(0);
    }
    return term.is_condition() ? term : ne(term, 0);
}

Term eq(const Term& a, const Term& b) { return make_term(Op::equal, {a, b}); }
Term ne(const Term& a, const Term& b) { return make_term(Op::not_equal, {a, b}); }
Term minimum(const Term& a, const Term& b) { return make_term(Op::min, {a, b}); }
Term maximum(const Term& a, const Term& b) { return make_term(Op::max, {a, b}); }
Term power(const Term& base, const Term& exponent) {
    return make_term(Op::power, {base, exponent});
}

Term not_(const Term& condition) {
    const Term given = as_condition(condition);
    if (given.is(Op::boolean)) return given.is_false();
    if (is_comparison(given.op())) return {opposite(given.op()), given.args()};
    if (given.is(Op::in)) return {Op::not_in, given.args()};
    if (given.is(Op::not_in)) return {Op::in, given.args()};
    return given.is(Op::not_) ? given.arg(0) : Term(Op::not_, {given});
}

Term and_(const Terms& conditions) { return joined(Op::and_, conditions); }
Term or_(const Terms& conditions) { return joined(Op::or_, conditions); }
Term implies(const Term& premise, const Term& conclusion) { return or_(not_(premise), conclusion); }

Term if_(const Term& condition, const Term& then, const Term& otherwise) {
    const Term test = as_condition(condition);
    if (test.is(Op::boolean) || then == otherwise) return test.is_true() ? then : otherwise;
    if (!then.is_condition() || !otherwise.is_condition()) {
        return {Op::if_, {test, as_int(then), as_int(otherwise)}};
    }
    if (then.is_true()) return or_(test, otherwise);
    if (otherwise.is_true()) return implies(test, then);
    return or_(and_(test, then), and_(not_(test), otherwise));
}

Terms conjuncts(const Term& condition) {
    if (condition.is(Op::and_)) return condition.args();
    return condition.is_true() ? Terms{} : Terms{condition};
}

}  // namespace grundy::app
