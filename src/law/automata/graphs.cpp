// The part of Translator that turns integer terms into automata for their values.
#include "law/automata/formulas.hpp"
#include "law/automata/ostrowski.hpp"
#include "term/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t max_listed_remainders = 64;
// No name of Python's has a space.
constexpr const char* least_part_name = "least Fibonacci part";

/// An equal term that is nearer to what automata express.
Term nearer_to_automata(const Term& term) {
    const Terms& args = term.args();
    if (term.is(Op::shift_right) && args[1].is(Op::integer)) {
        const Integer& places = args[1].value();
        if (0 <= places && places <= max_shift) return args[0] / (Integer(1) << places.clamped());
    }
    for (std::size_t i = 0; i < args.size() && is_arithmetic(term.op()); ++i) {
        if (!args[i].is(Op::if_)) continue;
        const auto with_branch = [&](std::size_t branch) {
            Terms changed = args;
            changed[i] = args[i].arg(branch);
            return make_term(term.op(), std::move(changed));
        };
        return if_(args[i].arg(0), with_branch(1), with_branch(2));
    }
    throw Unsupported("automata cannot express " + to_python(term));
}

}  // namespace

Term least_fibonacci_part(const Term& number) { return call_of(least_part_name, {number}); }

bool is_least_fibonacci_part(const Term& term) {
    return term.is(Op::call) && term.name() == least_part_name;
}

Translator::Graph Translator::graph(const Term& term) {
    if (const auto found = graphs_.find(term); found != graphs_.end()) return found->second;
    return graphs_.emplace(term, make_graph(term)).first->second;
}

Translator::Graph Translator::make_graph(const Term& term) {
    const Sum sum = as_sum(term);
    const bool is_atom = sum.constant == 0 && sum.atoms.size() == 1 &&
                         sum.atoms.front().first == term && sum.atoms.front().second == 1;
    if (term.is(Op::variable) || !is_atom) {
        const Term value = var(value_track);
        return {compare(term - value, true), compare(term + value + 1, true)};
    }
    if (const std::optional<Branches> choice = branches(term)) {
        const Relation taken = condition(choice->test);
        const Graph then = graph(choice->then);
        const Graph otherwise = graph(choice->otherwise);
        return {(then[0] & taken) | (otherwise[0] - taken),
                (then[1] & taken) | (otherwise[1] - taken)};
    }
    if (term.args().empty()) throw Unsupported("automata cannot express " + to_python(term));
    const Term& first = term.args().front();
    const Term& last = term.args().back();
    if ((term.is(Op::divide) || term.is(Op::modulo)) && last.is(Op::integer) && last.value() != 0) {
        return division(term.op(), first, last.value());
    }
    if (term.is(Op::bit_xor) || term.is(Op::bit_and) || term.is(Op::bit_or)) return bitwise(term);
    const Relation never = nothing(numeration_);
    if (is_least_fibonacci_part(term)) {
        need(zeckendorf, term);
        const Relation least = arithmetic::lowest_place(zeckendorf, "#x", value_track);
        return {at(least, {{"#x", abs(first)}}), never};
    }
    if (term.is(Op::isqrt)) return {square_root(term), never};
    if ((term.is(Op::shift_left) && first == Term(1)) || (term.is(Op::power) && first == Term(2))) {
        // Python gives no integer for a negative exponent, so any value will do there.
        return {equals_power(value_track, if_(last < 0, 0, last)), never};
    }
    return graph(nearer_to_automata(term));
}

Translator::Graph Translator::division(Op op, const Term& dividend, const Integer& divisor) {
    const bool wants_quotient = op == Op::divide;
    if (divisor < 0) return graph(wants_quotient ? -dividend / -divisor : -(-dividend % -divisor));
    if (!wants_quotient && divisor == 2 && dividend.is(Op::shift_right) &&
        !dividend.arg(1).is(Op::integer)) {
        return graph(as_int(ne(dividend.arg(0) & (Term(1) << dividend.arg(1)), 0)));
    }
    const Sum sum = as_sum(dividend);
    if (!wants_quotient && sum.atoms.size() == 1 && is_counter(sum.atoms.front().first)) {
        return {counter_remainder(dividend, divisor), nothing(numeration_)};
    }
    const Graph whole = graph(dividend);
    const char* const quotient = wants_quotient ? value_track : "#other";
    const char* const remainder = wants_quotient ? "#other" : value_track;
    const Relation split = linear_condition({{"#x", -1}, {quotient, divisor}, {remainder, 1}}, 0);
    const Relation divided =
        (split & linear_condition({{remainder, 1}}, divisor - 1, false)).exists("#other");
    const Relation natural = (whole[0].rename(value_track, "#x") & divided).exists("#x");
    const Relation negative = (whole[1].rename(value_track, "#x") & divided).exists("#x");
    // (-1 - x) // d = -1 - x // d, and (-1 - x) % d = d - 1 - x % d.
    if (wants_quotient) return {natural, negative};
    const Relation mirrored = negative.rename(value_track, "#x") &
                              linear_condition({{"#x", 1}, {value_track, 1}}, divisor - 1);
    return {natural | mirrored.exists("#x"), nothing(numeration_)};
}

Relation Translator::counter_remainder(const Term& dividend, const Integer& divisor) {
    need(binary, dividend);
    if (divisor > max_listed_remainders) {
        throw Unsupported("automata cannot count digits modulo " + divisor.text());
    }
    const Sum sum = as_sum(dividend);
    Relation found = nothing(binary);
    for (std::int64_t remainder = 0; remainder < divisor; ++remainder) {
        const auto accepts = [&](std::int64_t count) {
            return (sum.atoms.front().second * count + sum.constant) % divisor == remainder;
        };
        found |= counted_by(sum.atoms.front().first, 1, divisor.clamped(), accepts) &
                 arithmetic::exactly(binary, value_track, remainder);
    }
    return found;
}

/// In two's complement the bits of -1 - x are those of x, flipped.
Translator::Graph Translator::bitwise(const Term& term) {
    if (term.is(Op::bit_and) && term.arg(1) == Term(1)) return graph(term.arg(0) % 2);
    need(binary, term);
    const auto operation = [&](Digit a, Digit b) {
        return static_cast<Digit>(calculate(term.op(), a, b).clamped());
    };
    const Graph left = graph(term.arg(0));
    const Graph right = graph(term.arg(1));
    Graph found{nothing(binary), nothing(binary)};
    for (const Digit left_sign : {0U, 1U}) {
        for (const Digit right_sign : {0U, 1U}) {
            if (left.at(left_sign).is_empty() || right.at(right_sign).is_empty()) continue;
            const Digit sign = operation(left_sign, right_sign);
            std::array<Digit, 4> table{};
            for (Digit bits = 0; bits < 4; ++bits) {
                table.at(bits) = operation((bits % 2) ^ left_sign, (bits / 2) ^ right_sign) ^ sign;
            }
            Relation where = arithmetic::bitwise(table, "#left", "#right", value_track);
            where = (where & left.at(left_sign).rename(value_track, "#left")).exists("#left");
            where = (where & right.at(right_sign).rename(value_track, "#right")).exists("#right");
            found.at(sign) |= where;
        }
    }
    return found;
}

/// isqrt(k * x * x), where k / discriminant is the square of a fraction up / down. It is
/// floor(up * abs(x) * sqrt(discriminant)) // down.
Relation Translator::square_root(const Term& term) {
    const Product square = as_product(term.arg(0));
    if (square.scale < 0 || !square.is_square()) {
        throw Unsupported("automata cannot express " + to_python(term));
    }
    if (numeration_.is_base()) refuse(term);
    const auto ratio = root_ratio(numeration_, square.scale);
    if (!ratio) refuse(term);
    const auto& [up, down] = *ratio;
    if (!root_multiple_) root_multiple_ = root_multiple(numeration_, "#x", "#floor");
    const Relation divided = *root_multiple_ & equals(value_track, var("#floor") / down);
    return at(divided.exists("#floor"), {{"#x", up * abs(square.factors[0])}});
}

}  // namespace grundy::app::automata
