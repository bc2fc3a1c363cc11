#include "law/automata/printing.hpp"

#include <algorithm>

#include "term/sequences.hpp"

namespace grundy::app::automata {
namespace {

/// Forty for the table, and a few to run it.
constexpr std::ptrdiff_t max_lines_of_wins = 48;

std::vector<std::string> symbolic_names(const Domain& domain) {
    std::vector<std::string> names = domain.arguments;
    names.insert(names.end(), domain.parameters.begin(), domain.parameters.end());
    return names;
}

void run_against(const Claim& claim, const Answers& answers, const Domain& domain) {
    PointFunction run(claim, domain);
    Random random(0);
    for (const Relation& where : {answers.domain, answers.where(0)}) {
        for (const std::size_t length : {1, 2, 3, 4, 5, 8, 13, 21, 34, 70}) {
            const auto point = random_point(where, answers.variables, random, length);
            const std::optional<Integer> value = point ? answers.value(*point) : std::nullopt;
            if (value && run(*point) != claim_code(claim.kind, *value)) {
                throw std::logic_error("a printed law differs from its automaton at " +
                                       describe_values(domain.named_values(*point)));
            }
        }
    }
}

}  // namespace

Claim printed(const Answers& answers, Translator& translator, const Domain& domain) {
    std::optional<Block> body;
    if (!answers.variables.empty()) body = known_form(answers, translator);
    if (!body && domain.arguments.size() == 1) {
        body = recurrence(answers, translator, domain.arguments[0]);
    }
    const ClaimKind kind = answers.kind();
    Claim claim =
        Claim::of(kind, domain.arguments, body ? *body : machine(answers, TableLayout::rows));
    if (is_long(claim)) {
        Claim sparse = Claim::of(kind, domain.arguments, machine(answers, TableLayout::sparse));
        if (sparse.source().size() < claim.source().size()) claim = std::move(sparse);
    }
    run_against(claim, answers, domain);
    return claim;
}

bool is_long(const Claim& claim) {
    return claim.kind != ClaimKind::grundy &&
           std::ranges::count(claim.source(), '\n') > max_lines_of_wins;
}

PointFunction::PointFunction(const Claim& claim, const Domain& domain)
    : domain_(domain), names_(symbolic_names(domain)), function_(claim, names_, Value::dict()) {}

std::optional<Integer> PointFunction::operator()(const Bindings& point) {
    Datum::Items values;
    values.reserve(names_.size());
    for (const std::string& name : names_) {
        values.push_back(Datum::of(domain_.values.at(name).at(point)));
    }
    return function_(values);
}

Term tuple_of_numbers(const std::vector<std::int64_t>& numbers) {
    return tuple_term(Terms(numbers.begin(), numbers.end()));
}

Term tuple_of_answers(ClaimKind kind, const std::vector<std::int64_t>& values) {
    Terms items;
    items.reserve(values.size());
    for (const std::int64_t value : values) items.push_back(answer(kind, value));
    return tuple_term(std::move(items));
}

Term is_one_of(const Term& subject, const std::vector<std::int64_t>& numbers) {
    return numbers.size() == 1 ? eq(subject, numbers[0])
                               : is_in(subject, tuple_of_numbers(numbers));
}

}  // namespace grundy::app::automata
