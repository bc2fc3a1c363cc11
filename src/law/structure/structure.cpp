#include "law/structure/structure.hpp"

#include "law/guess/formula_function.hpp"
#include "law/guess/learners.hpp"
#include "law/structure/combinations.hpp"
#include "law/structure/decisions.hpp"
#include "law/structure/helpers.hpp"
#include "law/structure/move_test.hpp"
#include "law/structure/passes.hpp"
#include "law/structure/piece_law.hpp"
#include "law/structure/readable.hpp"
#include "law/structure/sampler.hpp"
#include "law/structure/summaries.hpp"

namespace grundy::app::structure {
namespace {

using guess::Formula;
using guess::Level;

constexpr std::size_t fitted_rows = 900;
constexpr std::int64_t max_fixed_constant = 40;
constexpr int max_formula_cost = 48;
constexpr int max_refits = 4;
constexpr std::size_t steps_of_passes = 200;

/// How far one round of the search goes.
struct Reach {
    int cost;
    std::size_t measures, compared;
    std::vector<TreeSize> trees;
    std::int64_t tree_work;
};

Reach reach_of(bool thorough) {
    constexpr std::size_t all = 1'000'000;
    if (!thorough)
        return {4, 900, 30, {{300, 1}, {all, 1}, {300, 2}, {2000, 2}, {300, 3}}, 10'000'000};
    return {7,
            5000,
            60,
            {{all, 1},
             {3000, 2},
             {300, 3},
             {all, 2},
             {300, 4},
             {3000, 3},
             {300, 5},
             {3000, 4},
             {all, 3},
             {300, 6},
             {3000, 5}},
            120'000'000};
}

Column fixed_constants(const LawQuestion& question) {
    Column constants;
    for (const auto& entry : question.fixed.entries()) {
        const Value& value = entry.second;
        if (value.is_small_integer() && 2 <= value.integer() &&
            value.integer() <= max_fixed_constant) {
            constants.push_back(value.integer());
        }
    }
    return constants;
}

class FormulaSearch {
public:
    FormulaSearch(const LawQuestion& question, guess::Evidence& evidence, bool thorough)
        : question_(question),
          evidence_(evidence),
          thorough_(thorough),
          reach_(reach_of(thorough)) {
        evidence.add_helpers(all_helpers());
        note_empty_rows();
    }

    std::optional<Formula> run() {
        if (terms() == nullptr) return std::nullopt;
        std::optional<Formula> found;
        if (evidence_.is_numeric()) found = refitted([&] { return combined(); });
        if (!found && evidence_.kind() == ClaimKind::grundy) found = as_a_sum();
        if (!found && (thorough_ || !evidence_.is_numeric()))
            found = refitted([&] { return decided(); });
        if (!found && thorough_ && evidence_.is_numeric())
            found = refitted([&] { return combined_by_cases(); });
        if (!found && thorough_) found = refitted([&] { return in_one_pass(); });
        if (!found && thorough_) found = summarised();
        if (!found && thorough_) found = enumerated();
        return found;
    }

private:
    /// An empty list seldom fits a plain law. If such rows are alike, they get a case of their own.
    void note_empty_rows() {
        const guess::Rows& rows = evidence_.rows(Level::fit);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto empty = std::ranges::find_if(rows.points[row], is_empty);
            if (empty == rows.points[row].end()) continue;
            empty_name_ = *(evidence_.names().begin() + (empty - rows.points[row].begin()));
            empty_rows_.add(rows.points[row], rows.values[row]);
        }
        if (std::ranges::adjacent_find(empty_rows_.values, std::not_equal_to<>()) !=
            empty_rows_.values.end()) {
            empty_rows_ = {};
        }
    }
    static bool is_empty(const Datum& value) { return value.is_sequence() && value.length() == 0; }

    /// Over the evidence's latest table; null if that has no rows.
    const Enumeration* terms() {
        const guess::Table& table = evidence_.table(fitted_rows);
        if (&table == table_) return terms_.get();
        question_.check_deadline();
        table_ = &table;
        guess::Rows rows;
        for (std::size_t row = 0; row < table.size(); ++row) {
            const Case& point = table.points()[row];
            if (empty_rows_.empty() || std::ranges::none_of(point, is_empty))
                rows.add(point, table.values()[row]);
        }
        conditions_.reset();
        terms_.reset();
        if (rows.empty()) return nullptr;
        terms_ = std::make_unique<Enumeration>(evidence_.spans(), std::move(rows),
                                               fixed_constants(question_));
        terms_->grow(reach_.cost, reach_.measures);
        return terms_.get();
    }

    const Conditions& conditions() {
        const Enumeration& all = *terms();
        if (!conditions_)
            conditions_ = Conditions::of_many(all.measures(), all.rows().values, reach_.compared);
        return *conditions_;
    }

    std::optional<Formula> combined() {
        const Column& values = terms()->rows().values;
        const RowSet all = RowSet::first(values.size());
        const auto value =
            combination(with_parities(terms()->measures()), values, all, thorough_ ? 150 : 0);
        return value ? std::optional(Formula::of(*value)) : std::nullopt;
    }

    std::optional<Formula> combined_by_cases() {
        const Measures measures = with_parities(terms()->measures());
        return two_combinations({measures.data(), std::min<std::size_t>(measures.size(), 1500)},
                                terms()->rows().values, conditions(), 50);
    }

    std::optional<Formula> decided() {
        const Column& values = terms()->rows().values;
        if (OrderedSet<std::int64_t>(values.begin(), values.end()).size() > max_labels)
            return std::nullopt;
        return decision_tree(conditions(), values, evidence_.kind(), reach_.trees,
                             reach_.tree_work);
    }

    std::optional<Formula> in_one_pass() {
        Passes passes = one_pass_folds(*terms(), steps_of_passes);
        if (passes.measures.empty()) return std::nullopt;
        const Measures& plain = terms()->measures();
        Measures measures(plain.begin(),
                          plain.begin() + std::min<std::ptrdiff_t>(std::ssize(plain), 20));
        std::ranges::move(passes.measures, std::back_inserter(measures));
        const Column& values = terms()->rows().values;
        std::optional<Formula> formula;
        if (!evidence_.is_numeric()) {
            formula = decision_tree(
                Conditions::of_many(measures, values, 0), values, evidence_.kind(),
                {{measures.size() * 20, 1}, {measures.size() * 20, 2}}, reach_.tree_work / 10);
        } else if (const auto value =
                       combination(measures, values, RowSet::first(values.size()), 0)) {
            formula = Formula::of(*value);
        }
        return formula ? std::optional(with_passes(*formula, passes.helpers)) : std::nullopt;
    }

    std::optional<Formula> as_a_sum() {
        for (PieceSum& sum : piece_sums(*terms(), thorough_ ? 5 : 0, thorough_ ? 6 : 4, 1)) {
            if (auto found = accepted(formula_of_sum(question_, evidence_, std::move(sum))))
                return found;
        }
        return std::nullopt;
    }

    std::optional<Formula> summarised() {
        const std::vector<Summary> all = summaries(*terms(), 3);
        for (const bool thorough : {false, true}) {
            for (const Summary& summary : all) {
                if (auto found = accepted(formula_over(summary, evidence_, thorough))) return found;
                if (thorough) break;
            }
        }
        return std::nullopt;
    }

    /// Arithmetic on the plainest measures.
    std::optional<Formula> enumerated() {
        guess::Features features;
        for (const Measure& measure : terms()->measures()) {
            if (features.size() < 40) features.push_back(measure.feature());
        }
        const auto has_items = [&](const guess::Evidence& all) {
            return empty_rows_.empty() ? all : all.where(length_of(var(empty_name_)) > 0);
        };
        guess::Evidence rest = has_items(evidence_);
        return accepted(guess::one_term(rest, features, guess::Grammar::arithmetic(), 20'000));
    }

    /// Fits again for as long as the tests teach something new.
    std::optional<Formula> refitted(const guess::Attempt& attempt) {
        for (int round = 0; round < max_refits; ++round) {
            const std::optional<Formula> formula = attempt();
            if (!formula || formula->cost > max_formula_cost) break;
            if (auto found = accepted(formula)) return found;
            if (&evidence_.table(fitted_rows) == table_) break;
        }
        return std::nullopt;
    }

    /// The formula as it will be printed, if that passes every test.
    std::optional<Formula> accepted(std::optional<Formula> formula) {
        if (!formula) return formula;
        formula->helpers = guess::joined(evidence_.helpers(), formula->helpers);
        formula = readable(std::move(*formula), evidence_.names());
        guess::FormulaFunction function(*formula, evidence_.kind(), evidence_.names());
        const auto is_wrong = [&](const Case& point) {
            return function(point) != empty_rows_.values[0];
        };
        if (std::ranges::any_of(empty_rows_.points, is_wrong)) {
            const Formula if_empty =
                Formula::of({returned_value(evidence_.kind(), empty_rows_.values[0])});
            formula = guess::branch({eq(length_of(var(empty_name_)), 0)}, if_empty, *formula);
        }
        if (!evidence_.survives(*formula)) return std::nullopt;
        // Among so many terms some fit by luck, so one level of fresh rows is not enough.
        static_cast<void>(evidence_.rows(Level::far));
        if (!evidence_.survives(*formula) || is_refuted_by_moves(question_, evidence_, *formula))
            return std::nullopt;
        return formula;
    }

    const LawQuestion& question_;
    guess::Evidence& evidence_;
    bool thorough_;
    Reach reach_;
    guess::Rows empty_rows_;
    std::string empty_name_;
    const guess::Table* table_ = nullptr;
    std::unique_ptr<Enumeration> terms_;
    std::optional<Conditions> conditions_;
};

}  // namespace

std::unique_ptr<guess::Sampler> make_sampler(const LawQuestion& question) {
    return std::make_unique<Sampler>(question);
}

std::optional<Formula> find_formula(const guess::Sampler& sampler, guess::Evidence& evidence,
                                    bool thorough) {
    return FormulaSearch(sampler.question(), evidence, thorough).run();
}

}  // namespace grundy::app::structure
