#include "law/automata/natural_loops.hpp"

#include <algorithm>

namespace grundy::app::automata {
namespace {

/// The variables that say how far something is shifted, or to what power it is raised.
std::vector<std::string> exponent_names(const Terms& terms) {
    Terms exponents;
    for (const Term& term : subterms(terms)) {
        if (term.is(Op::power) || term.is(Op::shift_left) || term.is(Op::shift_right)) {
            exponents.push_back(term.arg(1));
        }
    }
    return variables(exponents);
}

/// For a positive variable.
Term is_power_of_two(const std::string& name) { return eq(var(name) & (var(name) - 1), 0); }

struct NaturalScope {
    Scope scope;
    Substitution shifts;  ///< the old loop variables in terms of the new
};

NaturalScope natural_scope(Translator& translator, const Scope& scope, Terms body) {
    NaturalScope natural{{scope.guard, {}}, {}};
    body.push_back(scope.condition());
    const std::vector<std::string> exponents = exponent_names(body);
    const auto is_length = [](const Term& term) { return term.is(Op::bit_length); };
    for (const Loop& loop : scope.loops) {
        const Term low = substitute(loop.low, natural.shifts);
        const Term high = substitute(loop.high, natural.shifts);
        Loop recast{loop.name, low, high};
        if (!translator.condition(and_(low < 0, natural.scope.condition())).is_empty()) {
            natural.shifts[loop.name] = low + var(loop.name);
            recast = {loop.name, 0, high - low};
        } else if (std::ranges::count(exponents, loop.name) > 0 ||
                   std::ranges::any_of(subterms(high), is_length)) {
            // The variable takes the powers 2 ** low to 2 ** high.
            const Term exponent = make_term(Op::bit_length, {var(loop.name)}) - 1;
            natural.shifts[loop.name] = exponent;
            recast = {loop.name, 1, power(2, maximum(high, 0)),
                      and_(is_power_of_two(loop.name), low <= exponent, exponent <= high)};
        }
        recast.guard = and_(recast.guard, substitute(loop.guard, natural.shifts));
        natural.scope.loops.push_back(std::move(recast));
    }
    return natural;
}

}  // namespace

GuardedMove counting_up(Translator& translator, GuardedMove move) {
    NaturalScope natural = natural_scope(translator, move.scope, part_integers(move));
    move.scope = std::move(natural.scope);
    for (Symbolic& part : move.parts) part = part.substituted(natural.shifts);
    for (Term& count : move.copies) count = substitute(count, natural.shifts);
    return move;
}

void require(Translator& translator, const Term& context,
             const std::vector<Obligation>& obligations) {
    for (const Obligation& obligation : obligations) {
        const NaturalScope natural =
            natural_scope(translator, obligation.scope, {obligation.holds});
        const Term broken = and_(context, natural.scope.condition(),
                                 not_(substitute(obligation.holds, natural.shifts)));
        if (!translator.condition(broken).is_empty()) {
            throw Unsupported("line " + std::to_string(obligation.line) + ": " + obligation.reason);
        }
    }
}

Terms part_integers(const GuardedMove& move) { return Symbolic::tuple(move.parts).integers(); }

std::vector<std::string> loop_names(const GuardedMove& move) {
    std::vector<std::string> names;
    names.reserve(move.scope.loops.size());
    for (const Loop& loop : move.scope.loops) names.push_back(loop.name);
    return names;
}

}  // namespace grundy::app::automata
