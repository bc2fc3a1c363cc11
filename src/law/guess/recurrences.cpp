// A recurrence is a law by cases whose answers and conditions may read an earlier row.
#include "law/guess/answers.hpp"
#include "law/guess/enumerator.hpp"
#include "law/guess/features.hpp"
#include "law/guess/formula_function.hpp"
#include "law/guess/shapes.hpp"

namespace grundy::app::guess {
namespace {

constexpr int max_step_divisor = 32;
constexpr std::int64_t far_operand = std::int64_t{1} << 36;
constexpr std::int64_t far_argument = 1'000'000'000'000'000;

class RecurrenceSearch {
public:
    RecurrenceSearch(Evidence& evidence, std::size_t axis)
        : evidence_(evidence), axis_(axis), name_(var(evidence.names()[axis])) {
        for (const Level level : all_levels) {
            if (!evidence.has_rows(level)) continue;
            const Rows& rows = evidence.rows(level);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                known_.emplace(as_point(rows.points[i]), rows.values[i]);
            }
        }
    }

    /// With `by_one`, the argument may also go down by 1.
    std::optional<Formula> fit(bool by_one, int max_rules) {
        Features simple{{name_ / 2, 2}, {name_ / 3, 3}, {(name_ + 1) / 2, 3}};
        if (by_one) simple.push_back({name_ - 1, 2});
        const Features steps = concatenated({simple, likely_steps()});
        const Table& table = evidence_.table(900);
        const Features names = features_of(evidence_.names());
        Answers answers = answers_for(evidence_, table, names);
        Literals about_earlier;
        for (auto step = steps.begin(); step != steps.end(); ++step) {
            const Column* const smaller = table.column(step->term);
            if (smaller == nullptr || std::find(steps.begin(), step, *step) != step) continue;
            const Column earlier = earlier_values(table, *smaller);
            const Feature call = call_at(*step);
            answers.push_back(
                {equal_rows(earlier, table.values()) | unsearched_rows(table, *smaller, earlier),
                 call});
            if (step >= steps.begin() + std::ssize(simple)) continue;
            add_altered(table, call, earlier, answers);
            if (!evidence_.is_numeric()) continue;
            for (Literal& literal : against_constants(call, earlier, 3)) {
                about_earlier.push_back(std::move(literal));
            }
        }
        Features features =
            concatenated({names, residues({{name_}}, {2, 3, 4}), residues(names, {2})});
        for (const Feature& other : names) {
            if (other.term == name_) continue;
            features.insert(features.end(), {{name_ % other.term, 2}, {2 * other.term, 1}});
        }
        const Literals literals = literals_of(table, features, 2, 1, std::move(about_earlier));
        std::optional<Formula> formula =
            as_formula(decision_list(literals, answers, table.size(), max_rules), {});
        return formula && ends_soon(*formula) ? formula : std::nullopt;
    }

private:
    /// The value at each row's smaller argument.
    [[nodiscard]] Column earlier_values(const Table& table,
                                        std::span<const std::int64_t> smaller) const {
        Column earlier(table.size(), no_value);
        Point point(table.names().size());
        for (std::size_t i = 0; i < table.size(); ++i) {
            for (std::size_t j = 0; j < point.size(); ++j) {
                point[j] = table.points()[i][j].integer().clamped();
            }
            if (std::exchange(point[axis_], smaller[i]) <= smaller[i]) continue;
            if (const auto found = known_.find(point); found != known_.end()) {
                earlier[i] = found->second;
            }
        }
        return earlier;
    }

    /// Scattered rows far out may lead to rows that were never searched: no evidence against.
    [[nodiscard]] RowSet unsearched_rows(const Table& table, const Column& smaller,
                                         const Column& earlier) const {
        const Column& own = table.partial_column(name_);
        const std::int64_t lowest = std::ranges::min(own);
        const RowSet rows = RowSet::where(table.size(), [&](std::size_t i) {
            return earlier[i] == no_value && lowest <= smaller[i] && smaller[i] < own[i];
        });
        return 4 * static_cast<std::size_t>(rows.size()) < table.size() ? rows : RowSet();
    }

    [[nodiscard]] Feature call_at(const Feature& step) const {
        Terms arguments;
        for (const std::string& name : evidence_.names()) arguments.push_back(var(name));
        arguments[axis_] = step.term;
        return {recursive_call(std::move(arguments)), step.cost + 1};
    }

    /// Smaller arguments that often have the same value, and take away a share of the whole.
    Features likely_steps() {
        const Table& sample = evidence_.table(60);
        const Column& own = sample.partial_column(name_);
        Features divided;
        std::vector<Candidate> candidates;
        const auto rate = [&](std::span<const std::int64_t> smaller, int cost, std::size_t id) {
            candidates.push_back({equal_rows(earlier_values(sample, smaller), sample.values()),
                                  cost, static_cast<std::uint32_t>(id)});
        };
        for (int divisor = 2; divisor <= max_step_divisor; ++divisor) {
            for (const int up : {0, divisor - 1}) {
                const Feature step{(name_ + up) / divisor,
                                   (up > 0 ? 3 : 2) + (divisor > 3 ? 1 : 0)};
                rate(sample.partial_column(step.term), step.cost, divided.size());
                divided.push_back(step);
            }
        }
        // One more row, far out, shows how much of the whole a step leaves.
        Rows rows{sample.points(), sample.values()};
        rows.add(with_value(rows.points.back(), axis_, far_operand), 0);
        const Table extended(evidence_.names(), std::move(rows));
        TermEnumerator terms(extended, features_of(evidence_.names()), Grammar::quotients(),
                             12'000);
        terms.run([&](TermEnumerator::Id id) {
            const std::span<const std::int64_t> column = terms.column(id);
            const std::int64_t margin = far_operand / 1000;
            if (margin < column.back() && column.back() < far_operand - margin &&
                std::equal(own.begin(), own.end(), column.begin(), std::greater_equal())) {
                rate(column, terms.cost(id), divided.size() + id);
            }
            return true;
        });
        Features likely;
        for (const std::uint32_t id : shortlist(candidates, RowSet::first(sample.size()), 16)) {
            likely.push_back(id < divided.size() ? divided[id]
                                                 : terms.feature(id - divided.size()));
        }
        // With one name the table is small, and can afford every divisor.
        return evidence_.names().size() == 1 ? concatenated({likely, divided}) : likely;
    }

    /// The earlier value negated, or combined with what the move itself gains.
    void add_altered(const Table& table, const Feature& call, const Column& earlier,
                     Answers& answers) const {
        const auto add = [&](const Term& term, int cost, const Column& offsets, int factor) {
            const RowSet rows = RowSet::where(table.size(), [&](std::size_t i) {
                return earlier[i] != no_value &&
                       Integer(earlier[i]) * factor + offsets[i] == table.values()[i];
            });
            answers.push_back({rows, {term, call.cost + cost}});
        };
        if (evidence_.kind() == ClaimKind::wins)
            add(not_(call.term), 1, table.partial_column(1), -1);
        if (!evidence_.is_numeric()) return;
        for (const Term& offset : Terms{0, 1, 2, name_, name_ / 2, (name_ + 1) / 2, name_ / 3}) {
            const Column& offsets = table.partial_column(offset);
            add(offset - call.term, 2, offsets, -1);
            add(offset + call.term, 2, offsets, 1);
            add(offset + 2 * call.term, 2, offsets, 2);
        }
    }

    [[nodiscard]] bool ends_soon(const Formula& formula) const {
        FormulaFunction function(formula, evidence_.kind(), evidence_.names());
        const Case& easiest = evidence_.rows(Level::fit).points[0];
        for (std::int64_t n = far_argument; n < far_argument + 12; ++n) {
            if (function(with_value(easiest, axis_, n)) == no_value) return false;
        }
        return true;
    }

    Evidence& evidence_;
    std::size_t axis_;
    Term name_;
    std::unordered_map<Point, std::int64_t, PointHash> known_;
};

}  // namespace

std::optional<Formula> recurrence(Evidence& evidence, std::size_t axis, int max_rules) {
    RecurrenceSearch search(evidence, axis);
    std::optional<Formula> found = evidence.refined([&] { return search.fit(false, max_rules); });
    if (found || !evidence.is_numeric()) return found;
    return evidence.refined([&] { return search.fit(true, max_rules); });
}

}  // namespace grundy::app::guess
