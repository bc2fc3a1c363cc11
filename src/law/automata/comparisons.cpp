// The part of Translator that turns conditions into automata.
#include <algorithm>

#include "law/automata/formulas.hpp"
#include "term/printing.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t max_listed_powers = 64;

/// k * x * x + constant <= 0 as a bound on abs(x), if the sum is of that kind.
std::optional<Term> square_bound(const Sum& sum) {
    if (sum.atoms.size() != 1) return std::nullopt;
    const Product square = as_product(sum.atoms.front().second * sum.atoms.front().first);
    if (square.scale == 0 || !square.is_square()) return std::nullopt;
    const Term size = abs(square.factors[0]);
    if (square.scale < 0) {  // the opposite of -k * x * x - constant + 1 <= 0
        if (sum.constant < 1) return Term(true);
        return size > calculate(Op::isqrt, (sum.constant - 1) / -square.scale, 0);
    }
    if (sum.constant > 0) return Term(false);
    return size <= calculate(Op::isqrt, -sum.constant / square.scale, 0);
}

/// Whether `atom` chooses between terms of which one counts digits.
bool hides_counter(const Term& atom) {
    const auto counts = [](const Term& branch) {
        const Sum sum = as_sum(branch);
        return std::ranges::any_of(sum.atoms.values_container(), [](const auto& inner) {
            return is_counter(inner.first) || hides_counter(inner.first);
        });
    };
    const std::optional<Branches> choice = branches(atom);
    return choice && (counts(choice->then) || counts(choice->otherwise));
}

std::optional<Term> hidden_counter(const Sum& sum) {
    for (const auto& [atom, factor] : sum.atoms) {
        if (hides_counter(atom)) return atom;
    }
    return std::nullopt;
}

/// 2 ** shift, as a numerator and a denominator.
std::pair<Integer, Integer> scales(const Integer& shift) {
    if (abs(shift) > max_shift) {
        throw Unsupported("automata cannot shift by " + shift.text() + " places");
    }
    const Integer scale = Integer(1) << abs(shift).clamped();
    return {shift > 0 ? scale : 1, shift > 0 ? 1 : scale};
}

}  // namespace

std::optional<Branches> branches(const Term& term) {
    const Terms& args = term.args();
    switch (term.op()) {
        case Op::if_: return Branches{args[0], args[1], args[2]};
        case Op::abs: return Branches{args[0] >= 0, args[0], -args[0]};
        case Op::min: return Branches{args[0] <= args[1], args[0], args[1]};
        case Op::max: return Branches{args[0] >= args[1], args[0], args[1]};
        default: return std::nullopt;
    }
}

Relation Translator::condition(const Term& term) {
    if (const auto found = conditions_.find(term); found != conditions_.end()) return found->second;
    return conditions_.emplace(term, make_condition(term)).first->second;
}

Relation Translator::equals(const std::string& track, const Term& term) {
    return graph(as_int(term))[0].rename(value_track, track);
}

Relation Translator::equals_power(const std::string& track, const Term& exponent) {
    need(binary, exponent);
    const Sum sum = as_sum(exponent);
    if (const std::optional<Term> choice = hidden_counter(sum)) {
        return by_cases(*choice, sum, [&](const Term& each) { return equals_power(track, each); });
    }
    if (sum.atoms.size() == 1 && sum.atoms.front().first.is(Op::bit_length) &&
        sum.atoms.front().second == 1) {
        const auto [up, down] = scales(sum.constant);
        const Relation scaled = power_above(sum.atoms.front().first.arg(0)) &
                                linear_condition({{value_track, up}, {"#power", -down}}, 0);
        return scaled.exists(value_track).rename("#power", track);
    }
    const Relation natural = graph(as_int(exponent))[0];
    const std::optional<Integer> most = arithmetic::largest(natural.only({value_track}));
    if (!most || *most > max_listed_powers) {
        throw Unsupported("automata cannot raise 2 to the power " + to_python(exponent));
    }
    Relation found = nothing(binary);
    for (std::int64_t value = 0; value <= *most; ++value) {
        const Relation where =
            (natural & arithmetic::exactly(binary, value_track, value)).exists(value_track);
        found |= where & arithmetic::exactly(binary, track, Integer(1) << value);
    }
    return found;
}

Relation Translator::at(const Relation& relation, const Substitution& arguments) {
    std::map<std::string, std::string> names;
    for (const auto& [track, term] : arguments) {
        if (!relation.has_track(track)) continue;
        names.emplace(track, term.is(Op::variable) ? term.name() : "#at " + track);
    }
    Relation found = relation.rename(names);
    for (const auto& [track, term] : arguments) {
        if (!relation.has_track(track) || term.is(Op::variable)) continue;
        found = (found & equals(names.at(track), term)).exists(names.at(track));
    }
    return found;
}

Relation Translator::make_condition(const Term& term) {
    if (term.is(Op::boolean))
        return term.is_true() ? everything(numeration_) : nothing(numeration_);
    if (term.is(Op::not_)) return ~condition(term.arg(0));
    if (term.is(Op::and_) || term.is(Op::or_)) {
        Relation found = condition(term.arg(0));
        for (std::size_t i = 1; i < term.args().size(); ++i) {
            const Relation other = condition(term.arg(i));
            found = term.is(Op::and_) ? found & other : found | other;
        }
        return found;
    }
    if (!is_comparison(term.op())) throw Unsupported("automata cannot express " + to_python(term));
    if (term.is(Op::not_equal)) return ~condition(eq(term.arg(0), term.arg(1)));
    if (std::optional<Relation> found = with_root_factor_named(term)) return *found;
    const bool falls = term.is(Op::greater) || term.is(Op::greater_equal);
    const bool strict = term.is(Op::less) || term.is(Op::greater);
    const Term excess = falls ? term.arg(1) - term.arg(0) : term.arg(0) - term.arg(1);
    return compare(excess + (strict ? 1 : 0), term.is(Op::equal));
}

/// Gives x in `isqrt(k * x * x)` a track of its own if it has several variables, so that the
/// automata for the root read one number. Nothing if there is no such x.
std::optional<Relation> Translator::with_root_factor_named(const Term& comparison) {
    for (const Term& root : subterms(comparison)) {
        if (!root.is(Op::isqrt)) continue;
        const Product square = as_product(root.arg(0));
        if (!square.is_square() || variables(square.factors[0]).size() < 2) continue;
        const Term& factor = square.factors[0];
        const Term track = var(unused_name("#factor", variables(comparison)));
        Relation found = nothing(numeration_);
        for (const bool negative : {false, true}) {
            const Relation where = graph(factor).at(negative ? 1 : 0);
            if (where.is_empty()) continue;
            const Term named = rewritten(comparison, [&](const Term& each) {
                if (each != factor) return each;
                return negative ? -1 - track : track;
            });
            if (std::ranges::count(variables(named), track.name()) == 0) return std::nullopt;
            found |=
                (where.rename(value_track, track.name()) & condition(named)).exists(track.name());
        }
        return found;
    }
    return std::nullopt;
}

/// term == 0 if `exact`, else term <= 0.
Relation Translator::compare(const Term& term, bool exact) {
    const Sum sum = as_sum(term);
    if (const std::optional<Term> choice = hidden_counter(sum)) {
        return by_cases(*choice, sum, [&](const Term& each) { return compare(each, exact); });
    }
    for (const auto& [atom, factor] : sum.atoms) {
        if (is_counter(atom)) return compare_counters(sum, exact);
    }
    if (const std::optional<Term> bound = exact ? std::nullopt : square_bound(sum)) {
        return condition(*bound);
    }
    // Each atom but a variable gets a track, and there is a case for each sign that it can have.
    struct SignCase {
        arithmetic::Coefficients factors;
        Integer bound;
        std::vector<std::pair<std::string, Relation>> hidden;
    };
    std::vector<SignCase> cases{{{}, -sum.constant, {}}};
    for (const auto& [atom, factor] : sum.atoms) {
        if (atom.is(Op::variable)) {
            for (SignCase& each : cases) each.factors[atom.name()] = factor;
            continue;
        }
        const Graph own = graph(atom);
        std::vector<SignCase> longer;
        for (const SignCase& earlier : cases) {
            const std::string track = "#" + std::to_string(earlier.hidden.size());
            for (const bool negative : {false, true}) {
                const Relation& where = own.at(negative ? 1 : 0);
                if (where.is_empty()) continue;
                SignCase& each = longer.emplace_back(earlier);
                each.factors[track] = negative ? -factor : factor;
                if (negative) each.bound += factor;
                each.hidden.emplace_back(track, where);
            }
        }
        cases = std::move(longer);
        letter_count(numeration_.radix(), cases.empty() ? 0 : cases[0].factors.size());
    }
    std::optional<Relation> found;
    for (const SignCase& each : cases) {
        Relation where = linear_condition(each.factors, each.bound, exact);
        for (const auto& [track, values] : each.hidden) {
            where = (where & values.rename(value_track, track)).exists(track);
        }
        found = found ? *found | where : where;
    }
    return found.value_or(nothing(numeration_));
}

/// Translates a sum once for each branch of `choice`, which is one of its atoms.
Relation Translator::by_cases(const Term& choice, const Sum& total,
                              const std::function<Relation(const Term&)>& translate) {
    Term rest = total.constant;
    for (const auto& [atom, factor] : total.atoms) {
        if (atom != choice) rest = rest + factor * atom;
    }
    const Branches cases = branches(choice).value();
    const Integer& factor = total.atoms.at(choice);
    const Relation taken = condition(cases.test);
    const Relation then = translate(rest + factor * cases.then) & taken;
    return then | (translate(rest + factor * cases.otherwise) - taken);
}

Relation Translator::compare_counters(const Sum& sum, bool exact) {
    need(binary, sum.atoms.front().first);
    if (sum.atoms.size() == 1) {
        const auto accepts = [&](std::int64_t count) {
            const Integer total = sum.atoms.front().second * count + sum.constant;
            return exact ? total == 0 : total <= 0;
        };
        return counted_by(sum.atoms.front().first, abs(sum.constant) + 1, 1, accepts);
    }
    std::map<Integer, Term> by_sign;
    for (const auto& [atom, factor] : sum.atoms) {
        if (atom.is(Op::bit_length)) by_sign.emplace(factor, atom);
    }
    if (sum.atoms.size() != 2 || !by_sign.contains(1) || !by_sign.contains(-1)) {
        throw Unsupported("automata cannot compare a count of digits with a number");
    }
    const auto [up, down] = scales(sum.constant);
    Relation found = linear_condition({{"#up", up}, {"#down", -down}}, 0, exact);
    for (const auto& [track, sign] : {std::pair("#up", 1), std::pair("#down", -1)}) {
        const Relation above = power_above(by_sign.at(sign).arg(0)).rename(value_track, track);
        found = (found & above).exists(track);
    }
    return found;
}

Relation Translator::counted_by(const Term& counter, const Integer& limit, std::int64_t period,
                                const std::function<bool(std::int64_t)>& accepts) {
    const bool ones_only = counter.is(Op::bit_count);
    return at(arithmetic::counting("#x", ones_only, limit, period, accepts),
              {{"#x", abs(counter.arg(0))}});
}

/// `value_track` = 2 ** term.bit_length().
Relation Translator::power_above(const Term& term) {
    const Term above = var(value_track);
    const Term x = var("#x");
    const Relation between =
        condition(x < above) & (condition(above <= 2 * x) | condition(eq(above, 1)));
    return at(between & arithmetic::place_value(binary, value_track), {{"#x", abs(term)}});
}

Relation Translator::linear_condition(const arithmetic::Coefficients& factors,
                                      const Integer& constant, bool exact) {
    std::vector<Integer> key{constant, exact ? 1 : 0};
    Tracks tracks;
    for (const auto& [track, factor] : factors) {
        if (factor == 0) continue;
        key.push_back(factor);
        tracks.push_back(track);
    }
    auto found = linear_.find(key);
    if (found == linear_.end()) {
        const auto make = exact ? arithmetic::equal : arithmetic::at_most;
        found = linear_.emplace(key, make(numeration_, factors, constant)).first;
    }
    std::map<std::string, std::string> names;
    for (const std::string& track : found->second.tracks()) {
        names.emplace(track, tracks.at(names.size()));
    }
    return found->second.rename(names);
}

void Translator::need(Numeration numeration, const Term& term) const {
    if (numeration_ != numeration) refuse(term);
}

void Translator::refuse(const Term& term) const {
    throw Unsupported("automata in " + numeration_.name() + " cannot express " + to_python(term));
}

}  // namespace grundy::app::automata
