#include "law/smt/setting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace grundy::app::smt {
namespace {

constexpr int tries_to_load = 40;
constexpr std::size_t large_constants_as_scales = 3;

/// Whether it has an integer value at any values of its operands.
bool is_always_defined(Op op, const Term& last) {
    if (op == Op::divide || op == Op::modulo) return last.is_constant() && last.value() != 0;
    if (op == Op::power || op == Op::shift_left || op == Op::shift_right) {
        return last.is_constant() && last.value() >= 0;
    }
    return is_arithmetic(op) && op != Op::isqrt;
}

std::optional<Term> fold_of_items(Op op, const Symbolic& list) {
    if (!list.is_tuple()) return std::nullopt;
    if (op == Op::length) return Term(list.items().size());
    if (list.items().empty() || !std::ranges::all_of(list.items(), &Symbolic::is_term)) {
        return std::nullopt;
    }
    const Op step = op == Op::sum ? Op::add : op == Op::min_of ? Op::min : Op::max;
    const Terms items = list.integers();
    Term total = items[0];
    for (std::size_t i = 1; i < items.size(); ++i) total = make_term(step, {total, items[i]});
    return total;
}

std::optional<Term> end_over(const Term& end, const SymbolicValues& values) {
    if (end.is_constant()) return as_int(end);
    const Op op = end.op();
    const bool folds = op == Op::length || op == Op::sum || op == Op::min_of || op == Op::max_of;
    if (const Term& named = folds ? end.arg(0) : end; named.is(Op::variable)) {
        const auto found = values.find(named.name());
        if (found == values.end()) return std::nullopt;
        if (folds) return fold_of_items(op, found->second);
        return found->second.is_term() ? std::optional(found->second.term()) : std::nullopt;
    }
    Terms operands;
    for (const Term& each : end.args()) {
        const std::optional<Term> operand = end_over(each, values);
        if (!operand) return std::nullopt;
        operands.push_back(*operand);
    }
    if (operands.empty() || !is_always_defined(op, operands.back())) return std::nullopt;
    return make_term(op, std::move(operands));
}

}  // namespace

Bounds Bounds::of(const Span& span, const SymbolicValues& values) {
    const auto over_values = [&](const std::optional<Term>& end) {
        std::optional<Term> term = end ? end_over(*end, values) : std::nullopt;
        if (end && !term) {
            throw Unsupported(fmt::format("an end of the range of {} may be undefined", span.name));
        }
        return term;
    };
    return {over_values(span.low), over_values(span.high)};
}

Term Bounds::around(const Term& value) const {
    return and_(low ? *low <= value : Term(true), high ? value <= *high : Term(true));
}

bool contains(const Variables& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

bool is_over(const Term& term, const Variables& names) {
    return std::ranges::all_of(variables(term),
                               [&](const std::string& name) { return contains(names, name); });
}

Term playing(const GuardedState& state) {
    Terms ended;
    ended.reserve(state.results.size());
    for (const auto& entry : state.results) ended.push_back(entry.second);
    return not_(or_(ended));
}

Setting::Setting(const LawQuestion& asked) : question(asked), values(symbolic_values(asked.fixed)) {
    if (question.start_sets_state()) throw Unsupported("start changes the rules as it runs");
    for (const Span& span : question.spans) add(span);
    rules_ = any_game();
    lowering_.emplace(*rules_, question.symbolic_parameters());
    domain = and_(domain, accepted());
    start = lowering_->start(values);
    std::vector<Symbolic> parts;
    for (const GuardedMove& each : start.cases) {
        parts.insert(parts.end(), each.parts.begin(), each.parts.end());
    }
    game = lowering_->states(parts, true);
    for (const auto& entry : game.states) {
        for (const std::string& name : entry.second.variables()) {
            if (!contains(of_positions, name)) of_positions.push_back(name);
        }
    }
    for (const std::string& name : question.symbolic_parameters()) {
        if (!contains(of_positions, name)) parameters.push_back(name);
    }
    collect_constants();
    const std::vector<Integer> large(constants.upper_bound(30), constants.end());
    for (const Integer& c :
         std::span(large).last(std::min(large.size(), large_constants_as_scales))) {
        scales_.push_back(3 * c);
        scales_.push_back(3 * c * c);
    }
}

void Setting::add(const Span& span) {
    if (!span.is_integer() && !span.is_list()) {
        throw Unsupported(span.name + " is neither an integer nor a list of integers");
    }
    if (span.is_list() && (!span.length || question.rules().is_parameter(span.name))) {
        throw Unsupported(span.name + " is a list of any length");
    }
    const Bounds bounds = Bounds::of(span, values);
    Symbolic::Items items;
    for (std::int64_t i = 0; i < (span.is_list() ? *span.length : 1); ++i) {
        variables.push_back(span.is_list() ? fmt::format("{}[{}]", span.name, i) : span.name);
        bounds_.push_back(bounds);
        items.emplace_back(var(variables.back()));
        domain = and_(domain, bounds.around(items.back().term()));
    }
    values[span.name] = span.is_list() ? Symbolic::tuple(items) : items[0];
}

std::unique_ptr<Game> Setting::any_game() const {
    Random random(0);
    for (int i = 0; i < tries_to_load; ++i) {
        Bindings point;
        for (const Integer& value : random_point(random)) {
            point.emplace(variables.at(point.size()), value);
        }
        if (!holds(domain, point)) continue;
        Value given = question.fixed;
        for (const std::string& name : question.names()) given.set(name, values.at(name).at(point));
        try {
            return Game::open(question.worker(), question.rules(), given,
                              question.settings().misere);
        } catch (const BadInput&) {
            continue;
        }
    }
    throw Unsupported("no point of the domain was found at which the rules load");
}

Term Setting::accepted() const {
    if (!question.rules().defines("valid")) return true;
    try {
        const GuardedTerm valid = lowering_->valid(values);
        for (const Obligation& each : valid.obligations) {
            if (!each.scope.loops.empty()) return true;
        }
        return implies(met(valid.obligations), valid.term);
    } catch (const Unsupported&) {
        return true;
    }
}

void Setting::collect_constants() {
    Terms terms{domain};
    for (const std::vector<GuardedMove>& moves : {start.cases, game.moves()}) {
        for (const GuardedMove& move : moves) {
            terms.push_back(move.scope.condition());
            const Terms integers = Symbolic::tuple(move.parts).integers();
            terms.insert(terms.end(), integers.begin(), integers.end());
        }
    }
    for (const auto& entry : game.states) {
        for (const auto& result : entry.second.results) terms.push_back(result.second);
    }
    for (const Term& term : subterms(terms)) {
        if (term.is(Op::integer)) constants.insert(term.value());
    }
}

Form Setting::form_at(const Symbolic& position) const {
    const auto found = game.states.find(form_of(position, game.names));
    if (found == game.states.end()) throw std::logic_error("a move leads to no state");
    return static_cast<Form>(found - game.states.begin());
}

Variables Setting::names(Form form) const {
    Variables all = parameters;
    for (const std::string& name : state(form).variables()) all.push_back(name);
    return all;
}

Sample Setting::random_point(Random& random) const {
    Bindings point;
    Sample sample;
    const Integer shared = random.choice<Integer>({0, random.choice(scales_)});
    const auto scale_of = [&](const std::string& name) -> Integer {
        if (question.rules().is_parameter(name)) return random.choice({1, 3, 6, 12, 30, 90});
        return shared != 0 ? shared : random.choice(scales_);
    };
    const auto end_at = [&](const std::optional<Term>& end) {
        return end ? std::optional(evaluate(*end, point)) : std::nullopt;
    };
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const std::optional<Integer> low = end_at(bounds_[i].low);
        const std::optional<Integer> high = end_at(bounds_[i].high);
        Integer step = random.uniform(0, scale_of(variables[i]));
        if (low && high && *low <= *high) step = step % (*high - *low + 1);
        if ((!low || *low < -step) && (!high || *high > step) && random.chance(0.9)) {
            sample.push_back(random.choice<Integer>({step, -step}));
        } else {
            sample.push_back(low ? *low + step : high.value_or(0) - step);
        }
        point[variables[i]] = sample.back();
    }
    return sample;
}

}  // namespace grundy::app::smt
