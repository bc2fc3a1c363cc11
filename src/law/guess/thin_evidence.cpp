#include "law/guess/thin_evidence.hpp"

#include <cmath>
#include <map>

#include "law/guess/features.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t min_rows_for_a_parity = 4;
constexpr std::size_t min_rows_for_a_law = 8;
/// As of `rows * cols > 1`.
constexpr int cost_of_any_plain_law = 5;
/// Each unit of cost allows about six times as many formulas.
constexpr double bits_per_cost = 3;

Rows every_row(const Evidence& evidence) {
    Rows all;
    for (const Level level : all_levels) {
        const Rows& rows = evidence.rows(level);
        for (std::size_t i = 0; i < rows.size(); ++i) all.add(rows.points[i], rows.values[i]);
    }
    return all;
}

/// What it takes to write the values down, given how often each occurs.
double information_bits(const Column& values) {
    std::map<std::int64_t, double> counts;
    for (const std::int64_t value : values) ++counts[value];
    double bits = 0;
    for (const auto& entry : counts) {
        bits += entry.second * std::log2(static_cast<double>(values.size()) / entry.second);
    }
    return bits;
}

}  // namespace

bool is_plain_enough(const Formula& formula, const Evidence& evidence) {
    return formula.cost <=
           cost_of_any_plain_law + information_bits(every_row(evidence).values) / bits_per_cost;
}

std::optional<Formula> plain_formula(const Evidence& evidence) {
    const Rows all = every_row(evidence);
    if (all.size() < min_rows_for_a_parity) return std::nullopt;
    const auto rows_of = [&](Level level) { return level == Level::fit ? all : Rows(); };
    Evidence whole(evidence.kind(), evidence.spans(), evidence.parameters(),
                   {rows_of, [] { return true; }});
    const Features names = features_of(whole.names());
    if (all.size() < min_rows_for_a_law) {
        // With no operators this leaves a constant, or the parity of one name.
        return one_term(whole, residues(names, {2}), Grammar{}, std::ssize(names));
    }
    const double max_cost =
        std::max<double>(cost_of_any_plain_law, information_bits(all.values) / bits_per_cost);
    const Features features = concatenated({linear_features(names), residues(names, {3, 4})});
    std::optional<Formula> best;
    for (const std::optional<Formula>& formula :
         {one_term(whole, names, Grammar::arithmetic(), 8'000),
          whole.refined(by_cases(whole, features, names, {3}))}) {
        if (formula && formula->cost <= max_cost && (!best || formula->cost < best->cost)) {
            best = formula;
        }
    }
    return best;
}

}  // namespace grundy::app::guess
