// Prints a law of one number as a recurrence such as g(n) = f(n % 2, g(n // 2)).
#include <algorithm>
#include <set>

#include "law/automata/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t fitted_numbers = 600;
constexpr std::int64_t max_first_values = 20;
constexpr std::size_t max_distinct_values = 6;
constexpr std::int64_t max_modulus = 10;

/// From the value at the quotient to the value.
using ValueMap = std::map<std::int64_t, std::int64_t>;

struct Recurrence {
    std::int64_t divisor, modulus;
    std::int64_t first;  ///< the least number that it explains
    std::map<std::int64_t, ValueMap> by_remainder = {};
};

bool fit(Recurrence& rule, const std::vector<std::int64_t>& values) {
    for (std::int64_t n = rule.first; n < fitted_numbers; ++n) {
        ValueMap& by_value = rule.by_remainder[n % rule.modulus];
        if (by_value.emplace(values[n / rule.divisor], values[n]).first->second != values[n]) {
            return false;
        }
    }
    return true;
}

/// Whether the rule gives each point from `first` on its value, from a point of the domain.
bool holds_everywhere(const Recurrence& rule, const Answers& answers, Translator& translator) {
    const Term n = var(answers.variables.at(0));
    Relation unexplained = answers.domain & translator.condition(n >= rule.first);
    for (const auto& [remainder, by_value] : rule.by_remainder) {
        const Relation residue =
            translator.condition(and_(n >= rule.first, eq(n % rule.modulus, remainder)));
        for (const auto& [before, after] : by_value) {
            const Relation earlier =
                translator.at(answers.where(before), {{n.name(), n / rule.divisor}});
            unexplained -= residue & earlier & answers.where(after);
        }
    }
    return unexplained.is_empty();
}

/// What to return, given that `call` returns one of the keys.
Term mapped_call(ClaimKind kind, const ValueMap& by_value, const Term& call) {
    const auto results_but = [&](std::optional<std::int64_t> left_out) {
        std::set<std::int64_t> results;
        for (const auto& [before, after] : by_value) {
            if (before != left_out) results.insert(after);
        }
        return results;
    };
    if (results_but({}).size() == 1) return answer(kind, by_value.begin()->second);
    if (std::ranges::all_of(by_value, [](const auto& each) { return each.first == each.second; })) {
        return call;
    }
    if (kind == ClaimKind::wins) return {Op::not_, {call}};
    Terms entries;
    for (const auto& [before, after] : by_value) {
        if (const std::set<std::int64_t> others = results_but(before); others.size() == 1) {
            return if_(eq(call, answer(kind, before)), answer(kind, after),
                       answer(kind, *others.begin()));
        }
        entries.insert(entries.end(), {answer(kind, before), answer(kind, after)});
    }
    return item_at({Op::dict, std::move(entries)}, call);
}

Block recursive_body(const Recurrence& rule, ClaimKind kind, const Term& n, std::int64_t low,
                     const std::vector<std::int64_t>& values) {
    const std::vector<std::int64_t> early(values.begin() + low, values.begin() + rule.first);
    const Term listed = tuple_of_answers(kind, early);
    Block lines;
    if (!early.empty()) {
        const bool alike = std::ranges::count(early, early[0]) == std::ssize(early);
        lines.push_back(
            if_then(n < rule.first, {return_(alike ? listed.arg(0) : item_at(listed, n - low))}));
    }
    const Term call = call_of(Claim{kind, {}, {}}.function(), {n / rule.divisor});
    OrderedMap<Term, std::vector<std::int64_t>> remainders;
    for (const auto& [remainder, by_value] : rule.by_remainder) {
        remainders[mapped_call(kind, by_value, call)].push_back(remainder);
    }
    auto cases = remainders.values_container();
    std::stable_partition(cases.begin(), cases.end(),
                          [](const auto& each) { return is_leaf(each.first.op()); });
    for (std::size_t i = 0; i + 1 < cases.size(); ++i) {
        lines.push_back(
            if_then(is_one_of(n % rule.modulus, cases[i].second), {return_(cases[i].first)}));
    }
    lines.push_back(return_(cases.back().first));
    return lines;
}

}  // namespace

std::optional<Block> recurrence(const Answers& answers, Translator& translator,
                                const std::string& argument) {
    const std::optional<Bindings> least = answers.domain.example();
    if (answers.variables != Tracks{argument} || !translator.numeration().is_base() || !least ||
        value_or_zero(*least, argument) > max_first_values) {
        return std::nullopt;
    }
    const std::int64_t low = value_or_zero(*least, argument).clamped();
    std::vector<std::int64_t> values(fitted_numbers);
    std::set<std::int64_t> distinct;
    for (std::int64_t n = low; n < fitted_numbers; ++n) {
        const std::optional<Integer> value = answers.value({{argument, n}});
        if (!value || !value->is_small()) return std::nullopt;
        distinct.insert(values[n] = value->clamped());
        if (distinct.size() > max_distinct_values) return std::nullopt;
    }
    const std::int64_t base = translator.numeration().radix();
    for (std::int64_t modulus = base; modulus <= max_modulus; modulus *= base) {
        for (const std::int64_t divisor : {base, base * base}) {
            for (auto first = std::max<std::int64_t>(low * divisor, 1); first <= max_first_values;
                 ++first) {
                Recurrence rule{divisor, modulus, first};
                if (fit(rule, values) && holds_everywhere(rule, answers, translator)) {
                    return recursive_body(rule, answers.kind(), var(argument), low, values);
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace grundy::app::automata
