// Laws by cases, and laws of parity: comparisons and residues of features decide the value.
#include "base/ordered.hpp"
#include "law/guess/answers.hpp"
#include "law/guess/learners.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t rows_for_parity = 200;

std::optional<Formula> parity_of_sum(Evidence& evidence, const Features& summands, int rest) {
    Feature total{0, 0};
    for (const Feature& each : summands)
        total = {total.term + each.term, total.cost + each.cost + 1};
    Formula formula = Formula::of({eq(total.term % 2, rest), total.cost}, evidence.helpers());
    if (!evidence.survives(formula)) return std::nullopt;
    return formula;
}

}  // namespace

Attempt by_cases(Evidence evidence, Features features, Features operands, CaseLimits limits) {
    return [evidence = std::move(evidence), features = std::move(features),
            operands = std::move(operands), limits]() mutable -> std::optional<Formula> {
        // A table has up to a third more rows than were asked for.
        const Table& table = evidence.table(std::min(limits.rows, RowSet::max_rows * 3 / 4));
        const Answers answers = answers_for(evidence, table, operands);
        RowSet covered;
        for (const Answer& answer : answers) covered = covered | answer.rows;
        if (covered != RowSet::first(table.size())) return std::nullopt;
        const Literals literals =
            literals_of(table, features, limits.max_pair_cost, limits.max_offset);
        return as_formula(decision_list(literals, answers, table.size(), limits.max_rules),
                          evidence.helpers());
    };
}

std::optional<Formula> parity(Evidence& evidence, const Features& features) {
    if (evidence.kind() != ClaimKind::wins) return std::nullopt;
    const Table& table = evidence.table(rows_for_parity);
    // This hash of the odd rows is linear over GF(2), so that of a sum is an xor.
    const auto odd_rows = [](const Column& column) {
        std::uint64_t hash = 0;
        for (std::size_t i = 0; i < column.size(); ++i) {
            if (column[i] % 2 != 0) hash ^= PointHash()({static_cast<std::int64_t>(i)});
        }
        return hash;
    };
    Features cheapest_first = features;
    std::ranges::stable_sort(cheapest_first, {}, &Feature::cost);
    OrderedMap<std::uint64_t, Feature> known;
    for (const Feature& feature : cheapest_first) {
        if (const Column* const column = table.column(feature.term)) {
            known.try_emplace(odd_rows(*column), feature);
        }
    }
    const std::uint64_t wins = odd_rows(table.values());
    const std::uint64_t losses = wins ^ odd_rows(Column(table.size(), 1));
    std::optional<Formula> found;
    int tries = 12;
    const auto complete = [&](std::uint64_t hash, std::initializer_list<const Feature*> chosen) {
        for (const int rest : {1, 0}) {
            const auto last = known.find(hash ^ (rest == 1 ? wins : losses));
            if (found || last == known.end() || tries-- <= 0) continue;
            Features summands;
            for (const Feature* const each : chosen) summands.push_back(*each);
            summands.push_back(last->second);
            found = parity_of_sum(evidence, summands, rest);
        }
    };
    complete(0, {});
    for (const auto& [hash, feature] : known) complete(hash, {&feature});
    for (auto first = known.begin(); first != known.end(); ++first) {
        for (auto second = first + 1; second != known.end(); ++second) {
            complete(first->first ^ second->first, {&first->second, &second->second});
        }
    }
    return found;
}

}  // namespace grundy::app::guess
