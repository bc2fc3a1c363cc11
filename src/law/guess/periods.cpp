// The period of each line of the table is measured and fitted first. Then the remainder by that
// period, and its own quotient and remainder by a typical gap, become the features.
#include <map>

#include "law/guess/features.hpp"
#include "law/guess/period_terms.hpp"
#include "law/guess/shapes.hpp"

namespace grundy::app::guess {
namespace {

std::vector<MeasuredLine> measured_lines(const Evidence& evidence, std::size_t axis, Level last) {
    std::vector<MeasuredLine> measured;
    for (Line& line : lines_along(evidence, axis, last)) {
        const std::optional<Repeat> found = line.repeat(evidence.is_numeric());
        measured.push_back({std::move(line), found});
    }
    return measured;
}

std::int64_t rarest_value(const Column& values) {
    std::map<std::int64_t, int> counts;
    for (const std::int64_t value : values) ++counts[value];
    return std::ranges::min_element(counts, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

struct PeriodSearch {
    std::size_t axis;
    int max_rules;
    bool grows;  ///< whether most lines have a saltus

    [[nodiscard]] std::vector<Attempt> attempts(const Evidence& evidence, const Term& period) const;
    std::optional<Formula> within_period(Evidence& evidence, const Term& period) const;
};

std::vector<Attempt> PeriodSearch::attempts(const Evidence& evidence, const Term& period) const {
    const Term name = var(evidence.names()[axis]);
    const std::vector<std::string> other_names = without(evidence.names(), axis);
    const Features others = features_of(other_names);
    Features common = concatenated({{{name}}, others});
    for (const Feature& other : others) common.push_back({other.term / 2, 2});
    common = concatenated({common, residues(others, {2}), {{period}}});

    const std::vector<MeasuredLine> lines = measured_lines(evidence, axis, Level::fit);
    const std::int64_t marker =
        evidence.is_numeric() ? 0 : rarest_value(evidence.rows(Level::fit).values);
    const Terms gaps = gap_terms(other_names, lines, marker, period);
    Terms shifts{0, 1};
    if (const std::optional<Term> onset = onset_term(other_names, lines)) {
        shifts.insert(shifts.begin(), *onset);
        common.push_back({*onset});
    }
    std::vector<Attempt> all;
    for (const Term& shift : shifts) {
        const Feature rest{(name - shift) % period};
        Features operands = concatenated({{rest}, others});
        if (grows) operands.insert(operands.end(), {{name}, {name / period}});
        // At this cost the distance to the period's end is compared with constants alone.
        const Feature to_end{period - rest.term, 4};
        for (std::size_t i = 0; i < std::max<std::size_t>(gaps.size(), 1); ++i) {
            Features inner;
            if (!gaps.empty()) inner = {{rest.term % gaps[i]}, {rest.term / gaps[i]}};
            all.push_back(by_cases(evidence, concatenated({{rest}, inner, common, {to_end}}),
                                   concatenated({operands, inner}), {max_rules, 1'200}));
        }
    }
    return all;
}

std::optional<Formula> PeriodSearch::within_period(Evidence& evidence, const Term& period) const {
    if (evidence.rows(Level::fit).empty()) return std::nullopt;
    const Term name = var(evidence.names()[axis]);
    Features leaves =
        concatenated({{{name % period}}, features_of(without(evidence.names(), axis)), {{name}}});
    if (grows) leaves.push_back({name / period});
    if (auto formula = one_term(evidence, leaves, Grammar::arithmetic(), 3'000)) return formula;
    return evidence.best(attempts(evidence, period), 10);
}

}  // namespace

std::optional<Formula> periodic_formula(Evidence& evidence, std::size_t axis, int max_rules,
                                        bool wide) {
    std::vector<MeasuredLine> lines = measured_lines(evidence, axis, Level::fit);
    int long_lines = 0;
    int repeating = 0;
    int growing = 0;
    for (const MeasuredLine& line : lines) {
        long_lines += std::ssize(line.values) >= min_length_for_period ? 1 : 0;
        repeating += line.found ? 1 : 0;
        growing += line.found && line.found->saltus != 0 ? 1 : 0;
    }
    if (repeating == 0 || 4 * repeating < long_lines) return std::nullopt;
    if (wide) {
        evidence.learn_from(Level::test);
        lines = measured_lines(evidence, axis, Level::test);
    }
    const std::vector<PeriodCase> cases =
        period_cases(without(evidence.names(), axis), lines, wide);
    const PeriodSearch search{axis, max_rules, 2 * growing > repeating};
    std::vector<Formula> formulas;
    Term none_before = true;
    for (const PeriodCase& each : cases) {
        Evidence part =
            cases.size() > 1 ? evidence.where(and_(none_before, each.condition)) : evidence;
        if (wide) part.learn_from(Level::test);
        std::optional<Formula> formula = search.within_period(part, each.period.term);
        if (!formula) return std::nullopt;
        formulas.push_back(std::move(*formula));
        none_before = and_(none_before, not_(each.condition));
    }
    if (formulas.empty()) return std::nullopt;
    Formula whole = formulas.back();
    for (std::size_t i = formulas.size() - 1; i > 0; --i) {
        whole = branch({cases[i - 1].condition, 3}, formulas[i - 1], whole);
    }
    return whole;
}

}  // namespace grundy::app::guess
