#include "law/guess/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <unordered_set>

#include "domain/random.hpp"
#include "law/guess/formula_function.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t min_tests = 16;
constexpr int max_rounds = 7;
constexpr std::size_t errors_per_round = 60;
constexpr std::size_t max_errors_sought = 40 * errors_per_round;
constexpr std::size_t max_rows_for_recurrence = 3'000;

/// The rows in a fixed random order, such that any prefix has its share of each value.
std::vector<std::size_t> spread_order(const Rows& rows) {
    std::map<std::int64_t, std::vector<std::size_t>> by_value;
    for (std::size_t i = 0; i < rows.size(); ++i) by_value[rows.values[i]].push_back(i);
    Random random(1);
    std::vector<std::pair<double, std::size_t>> keyed;
    keyed.reserve(rows.size());
    for (auto& [value, places] : by_value) {
        const double step = std::pow(static_cast<double>(places.size()), -0.3);
        for (std::int64_t i = 0; i < std::ssize(places); ++i) {
            std::swap(places[i], places[random.between(i, std::ssize(places) - 1)]);
            keyed.emplace_back(static_cast<double>(1024 * i + random.below(1024)) * step,
                               places[i]);
        }
    }
    std::ranges::sort(keyed);
    std::vector<std::size_t> order;
    order.reserve(keyed.size());
    for (const auto& entry : keyed) order.push_back(entry.second);
    return order;
}

/// The first rows that it gets wrong. Past the first `dense` rows it tries as many again, spread.
std::vector<std::size_t> wrong_rows(FormulaFunction& function, const Rows& rows,
                                    std::size_t dense) {
    std::vector<std::size_t> wrong;
    std::size_t failures = 0;
    const std::size_t stride = rows.size() / std::max<std::size_t>(dense, 1) | 1;
    for (std::size_t i = 0; i < rows.size(); i += i < dense ? 1 : stride) {
        const std::int64_t value = function(rows.points[i]);
        if (value == rows.values[i]) continue;
        wrong.push_back(i);
        if (value == no_value) ++failures;
        if (failures == 8 || wrong.size() == (function.term() ? max_errors_sought : 300)) break;
    }
    return wrong;
}

/// The rows as values of the features, without those at which one fails. Sets `is_exact` to whether
/// there are none such, and no two rows with equal features and unequal values.
Rows mapped_rows(const Table& table, const Features& features, bool& is_exact) {
    std::vector<const Column*> columns;
    columns.reserve(features.size());
    for (const Feature& feature : features) columns.push_back(&table.partial_column(feature.term));
    std::unordered_map<Point, std::int64_t, PointHash> seen;
    Rows mapped;
    Point point(features.size());
    is_exact = true;
    for (std::size_t i = 0; i < table.size(); ++i) {
        for (std::size_t j = 0; j < columns.size(); ++j) point[j] = (*columns[j])[i];
        if (std::ranges::find(point, no_value) != point.end()) {
            is_exact = false;
            continue;
        }
        const auto [entry, is_new] = seen.try_emplace(point, table.values()[i]);
        const bool conflicts = entry->second != table.values()[i];
        is_exact = is_exact && !conflicts;
        if (is_new || conflicts) mapped.add(as_case(point), table.values()[i]);
    }
    return mapped;
}

}  // namespace

struct Evidence::State {
    ClaimKind kind = ClaimKind::wins;
    std::vector<Span> spans;
    std::vector<std::string> names, parameters;
    Source source;
    Module helpers;
    std::array<std::optional<Rows>, all_levels.size()> levels;
    Level highest_learnt = Level::fit;
    std::vector<std::size_t> order;
    Rows hard;  ///< those that some formula got wrong, the latest last
    std::deque<Table> tables;
    std::map<std::size_t, const Table*> current_tables;
};

Evidence::Evidence(ClaimKind kind, std::vector<Span> spans,
                   const std::vector<std::string>& parameters, Source source)
    : state_(std::make_shared<State>()) {
    for (const Span& span : spans) {
        state_->names.push_back(span.name);
        if (std::ranges::find(parameters, span.name) != parameters.end()) {
            state_->parameters.push_back(span.name);
        }
    }
    state_->kind = kind;
    state_->spans = std::move(spans);
    state_->source = std::move(source);
}

ClaimKind Evidence::kind() const { return state_->kind; }
bool Evidence::is_numeric() const {
    return kind() == ClaimKind::grundy || kind() == ClaimKind::score;
}
const std::vector<Span>& Evidence::spans() const { return state_->spans; }
const std::vector<std::string>& Evidence::names() const { return state_->names; }
const std::vector<std::string>& Evidence::parameters() const { return state_->parameters; }
bool Evidence::is_complete() const { return state_->source.is_complete(); }
void Evidence::check_deadline() const { state_->source.check_deadline(); }
const Module& Evidence::helpers() const { return state_->helpers; }

void Evidence::add_helpers(const Module& helpers) {
    const std::size_t before = state_->helpers.size();
    state_->helpers = joined(state_->helpers, helpers);
    if (state_->helpers.size() > before) state_->current_tables.clear();
}

bool Evidence::has_rows(Level level) const {
    return state_->levels.at(static_cast<std::size_t>(level)).has_value();
}

const Rows& Evidence::rows(Level level) const {
    std::optional<Rows>& kept = state_->levels.at(static_cast<std::size_t>(level));
    if (!kept) kept = state_->source.rows(level);
    return *kept;
}

const Rows& Evidence::learn_from(Level level) {
    state_->highest_learnt = std::max(state_->highest_learnt, level);
    return rows(level);
}

const Table& Evidence::table(std::size_t size) {
    State& state = *state_;
    const Rows& fit = rows(Level::fit);
    if (const auto kept = state.current_tables.find(size); kept != state.current_tables.end()) {
        return *kept->second;
    }
    if (state.order.empty()) state.order = spread_order(fit);
    Rows chosen;
    std::unordered_set<Case, CaseHash> seen;
    const auto choose = [&](const Rows& from, std::size_t place) {
        if (seen.insert(from.points[place]).second) {
            chosen.add(from.points[place], from.values[place]);
        }
    };
    for (std::size_t i = state.hard.size(); i > 0 && chosen.size() < size / 3; --i) {
        choose(state.hard, i - 1);
    }
    for (std::size_t i = 0; i < std::min(size, state.order.size()); ++i) {
        choose(fit, state.order[i]);
    }
    state.tables.emplace_back(state.names, std::move(chosen), state.helpers);
    return *(state.current_tables[size] = &state.tables.back());
}

void Evidence::add_counterexample(const Case& point, std::int64_t value) {
    learn_from(Level::fit);
    state_->levels[0]->add(point, value);
    state_->hard.add(point, value);
    state_->current_tables.clear();
}

Evidence Evidence::derived(ClaimKind kind, std::vector<Span> spans, RowSource rows) const {
    Evidence other(kind, std::move(spans), parameters(),
                   {std::move(rows), state_->source.is_complete, state_->source.check_deadline});
    other.state_->helpers = helpers();
    return other;
}

Evidence Evidence::where(const Term& condition) const {
    return derived(kind(), spans(), [whole = *this, condition](Level level) {
        FormulaFunction holds(Formula::of({condition}, whole.helpers()), ClaimKind::wins,
                              whole.names());
        const Rows& all = whole.rows(level);
        Rows kept;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (holds(all.points[i]) == 1) kept.add(all.points[i], all.values[i]);
        }
        return kept;
    });
}

std::optional<Evidence> Evidence::over(const Features& features,
                                       const std::vector<std::string>& names) const {
    const auto mapped = [whole = *this, features](Level level, bool& is_exact) {
        return mapped_rows({whole.names(), whole.rows(level), whole.helpers()}, features, is_exact);
    };
    bool determines = false;
    Rows fit = mapped(Level::fit, determines);
    if (!determines) return std::nullopt;
    std::vector<Span> spans;
    std::vector<std::string> own_parameters;
    const auto is_parameter = [&](const std::string& name) {
        return std::ranges::find(parameters(), name) != parameters().end();
    };
    for (std::size_t i = 0; i < names.size(); ++i) {
        spans.push_back({names[i]});
        if (std::ranges::all_of(variables(features.at(i).term), is_parameter)) {
            own_parameters.push_back(names[i]);
        }
    }
    const auto later_rows = [mapped](Level level) {
        bool is_exact = false;
        return mapped(level, is_exact);
    };
    // Features with few values have few rows, however many tests lie behind them.
    const auto has_enough = [whole = *this] {
        return whole.is_complete() || whole.rows(Level::far).size() >= min_tests;
    };
    Evidence other(kind(), std::move(spans), own_parameters,
                   {later_rows, has_enough, state_->source.check_deadline});
    other.state_->levels[0] = std::move(fit);
    return other;
}

bool Evidence::survives(const Formula& formula) {
    check_deadline();
    FormulaFunction function(formula, kind(), names());
    const bool recurs = formula.is_recursive();
    std::size_t tested = 0;
    bool is_enough = false;
    for (const Level level : all_levels) {
        if (is_enough && !has_rows(level)) break;
        const Rows& all = rows(level);
        const std::vector<std::size_t> wrong =
            wrong_rows(function, all, recurs ? max_rows_for_recurrence / 2 : all.size());
        if (!wrong.empty()) {
            if (level == Level::far) return false;
            learn_from(level);
            // The easiest goes last, so that it is the first of the next table.
            const std::size_t step = wrong.size() / errors_per_round + 1;
            for (std::size_t i = (wrong.size() - 1) / step + 1; i > 0; --i) {
                const std::size_t place = wrong[(i - 1) * step];
                state_->hard.add(all.points[place], all.values[place]);
            }
            state_->current_tables.clear();
            return false;
        }
        if (level > Level::fit) tested += all.size();
        is_enough = level > state_->highest_learnt && tested >= min_tests;
    }
    return tested >= min_tests || is_complete();
}

std::optional<Formula> Evidence::refined(const Attempt& attempt) {
    return refined(attempt, attempt());
}

std::optional<Formula> Evidence::refined(const Attempt& attempt, std::optional<Formula> formula) {
    for (int round = 0; round < max_rounds; ++round) {
        if (!formula || survives(*formula)) return formula;
        const std::optional<Formula> before = std::exchange(formula, attempt());
        if (formula == before) break;
    }
    return std::nullopt;
}

std::optional<Formula> Evidence::best(const std::vector<Attempt>& attempts, int neat, int tries) {
    std::vector<std::pair<Formula, const Attempt*>> waiting;
    for (const Attempt& attempt : attempts) {
        check_deadline();
        std::optional<Formula> formula = attempt();
        if (formula && formula->cost <= neat) {
            formula = refined(attempt, formula);
            if (formula && formula->cost <= neat) return formula;
        }
        if (formula) waiting.emplace_back(std::move(*formula), &attempt);
    }
    std::ranges::stable_sort(waiting, {}, [](const auto& entry) { return entry.first.cost; });
    std::optional<Formula> found;
    for (const auto& [first, attempt] : waiting) {
        if (tries-- == 0 || (found && found->cost <= first.cost * 5 / 4)) break;
        std::optional<Formula> formula = refined(*attempt, first);
        if (formula && (!found || formula->cost < found->cost)) found = std::move(formula);
    }
    return found;
}

}  // namespace grundy::app::guess
