#include "law/theorems/heap.hpp"

#include <algorithm>
#include <set>

namespace grundy::app::theorems {
namespace {

using automata::tidy;

Unsupported no_interval() { return Unsupported("the options are not an interval"); }

/// The factor and the rest, with term = factor * name + rest.
std::pair<Integer, Term> solved_for(const std::string& name, const Term& term) {
    const automata::Sum sum = automata::as_sum(term);
    const Integer factor = sum.atoms.contains(var(name)) ? sum.atoms.at(var(name)) : 0;
    const Term rest = tidy(term - Term(factor) * var(name));
    if (mentions(rest, name)) throw no_interval();
    return {factor, rest};
}

/// The loop's ends, drawn in by the inequalities of its guard.
std::pair<Term, Term> guarded_ends(const Loop& loop) {
    Term low = loop.low;
    Term high = loop.high;
    for (const Term& test : conjuncts(loop.guard)) {
        if (test.op() < Op::less || test.op() > Op::greater_equal || !never_raises(test)) {
            throw no_interval();
        }
        const bool rises = test.is(Op::less) || test.is(Op::less_equal);
        const int strict = test.is(Op::less) || test.is(Op::greater) ? 1 : 0;
        const auto [factor, rest] =
            solved_for(loop.name, test.arg(rises ? 0 : 1) - test.arg(rises ? 1 : 0) + strict);
        if (factor == 0) throw Unsupported("a guard inside the loop does not depend on it");
        if (factor > 0) {
            high = minimum(high, tidy(-rest) / Term(factor));
        } else {
            low = maximum(low, tidy(rest - Term(factor) - 1) / Term(-factor));
        }
    }
    return {low, high};
}

HeapOptions options_of(const Scope& scope, const Term& target) {
    if (scope.loops.empty()) return {scope.guard, target, target};
    const auto [factor, rest] = solved_for(scope.loops[0].name, target);
    if (scope.loops.size() > 1 || abs(factor) != 1) throw no_interval();
    const auto [low, high] = guarded_ends(scope.loops[0]);
    if (factor > 0) return {scope.guard, tidy(rest + low), tidy(rest + high)};
    return {scope.guard, tidy(rest - high), tidy(rest - low)};
}

Obligation at_start(Obligation obligation, const Substitution& values) {
    obligation.scope.guard = substitute(obligation.scope.guard, values);
    for (Loop& loop : obligation.scope.loops) {
        for (Term* const term : {&loop.low, &loop.high, &loop.guard}) {
            *term = substitute(*term, values);
        }
    }
    obligation.holds = substitute(obligation.holds, values);
    return obligation;
}

}  // namespace

std::vector<Value> Heap::leaving(Value position, const Integer& left) const {
    position.replace(place, left.value());
    return {std::move(position)};
}

Value Heap::saved(TermWriter& writer) const {
    Value written = Value::list();
    for (const auto& [guard, low, high] : options) {
        written.push_back(writer.write(Terms{guard, low, high}));
    }
    return Value::tuple({name, place, std::move(written)});
}

Heap Heap::restored(const TermReader& reader, const Value& saved) {
    Heap heap{saved.at(0).text(), static_cast<std::size_t>(saved.at(1).integer()), {}, {}};
    for (const Value& written : saved.at(2).items()) {
        const Terms terms = reader.terms(written);
        heap.options.push_back({terms.at(0), terms.at(1), terms.at(2)});
    }
    return heap;
}

NumberGame::NumberGame(const LawQuestion& question) : domain(question, translator) {
    const std::vector<Bindings> points = domain.small_points(translator, 1);
    if (points.empty() || !std::ranges::all_of(question.spans, &Span::is_integer)) {
        throw Unsupported("the domain is not one of numbers");
    }
    corner = points[0];
    game =
        Game::open(question.worker(), question.rules(),
                   merged(question.fixed, domain.named_values(corner)), question.settings().misere);
}

void require_grundy_values(const Game& game, const automata::Domain& domain) {
    const RulesFile& file = game.file();
    if (!file.adds_by_xor(game.misere())) throw Unsupported("the game has no Grundy values");
    std::vector<std::string> given;
    for (const auto& entry : domain.values) given.push_back(entry.first);
    if (file.uses_start(given) ||
        std::ranges::find_first_of(domain.parameters, file.position_names) !=
            domain.parameters.end()) {
        throw Unsupported("the position is not given directly");
    }
}

Heap one_heap(const Game& game, const std::vector<std::string>& symbolic,
              const automata::Domain& domain) {
    require_grundy_values(game, domain);
    const Lowering lowering(game, symbolic);
    const GuardedStart opening = lowering.start(domain.values);
    if (opening.cases.size() != 1) throw Unsupported("the start is not one position");
    const Symbolic& start = opening.cases[0].parts.at(0);
    const GuardedGame guarded = lowering.states({start}, false);
    const GuardedState& state = guarded.states.front().second;
    const auto splits = [](const GuardedMove& move) { return move.parts.size() != 1; };
    if (guarded.states.size() > 1 || std::ranges::any_of(state.moves(), splits)) {
        throw Unsupported("positions take several forms, or split");
    }
    const Substitution first = guarded.bind(start);
    std::set<std::string> moving;
    for (const GuardedMove& move : state.moves()) {
        for (const auto& [name, term] : guarded.bind(move.parts[0])) {
            if (term != var(name)) moving.insert(name);
        }
    }
    const std::string name = moving.empty() ? "" : *moving.begin();
    const auto place = std::ranges::find(guarded.names, name);
    if (moving.size() != 1 || place == guarded.names.end() || first.at(name) != var(name)) {
        throw Unsupported("not exactly one number changes");
    }
    Heap heap{
        name, static_cast<std::size_t>(place - guarded.names.begin()), {}, lowering.obligations()};
    for (const GuardedMove& move : state.moves()) {
        const HeapOptions own = options_of(move.scope, guarded.bind(move.parts[0]).at(name));
        heap.options.push_back({substitute(own.guard, first), substitute(own.low, first),
                                substitute(own.high, first)});
    }
    std::ranges::copy(opening.obligations, std::back_inserter(heap.obligations));
    for (const Obligation& each : state.obligations) {
        heap.obligations.push_back(at_start(each, first));
    }
    return heap;
}

bool never_raises(const Term& term) {
    constexpr std::array safe{Op::variable, Op::integer,    Op::add,  Op::subtract,
                              Op::multiply, Op::negate,     Op::min,  Op::max,
                              Op::abs,      Op::less_equal, Op::less, Op::greater_equal,
                              Op::greater};
    return std::ranges::all_of(subterms(term), [&](const Term& part) {
        const bool divides = part.is(Op::divide) || part.is(Op::modulo);
        return std::ranges::count(safe, part.op()) > 0 ||
               (divides && part.arg(1).is(Op::integer) && part.arg(1).value() != 0);
    });
}

}  // namespace grundy::app::theorems
