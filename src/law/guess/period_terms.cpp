#include "law/guess/period_terms.hpp"

#include <map>

#include "base/ordered.hpp"
#include "law/guess/answers.hpp"
#include "law/guess/enumerator.hpp"
#include "law/guess/features.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t max_periods = 6;
constexpr std::size_t max_lines_of_periods = 160;
constexpr std::size_t max_lines_of_gaps = 400;

/// A term, the lines whose least period it is, and those that do not deny that it is a period.
struct RatedPeriod {
    RowSet exact;
    Answer allowed;
};

/// `x % y` and `x // y` for each two names.
Features divisions_of(const Features& names) {
    Features divisions;
    for (const Feature& x : names) {
        for (const Feature& y : names) {
            if (x == y) continue;
            divisions.insert(divisions.end(), {{x.term % y.term, 2}, {x.term / y.term, 2}});
        }
    }
    return divisions;
}

/// Constants and terms that are the least period of two lines or more; or one that fits them all.
std::vector<RatedPeriod> rated_periods(const Table& table, const Column& lengths, bool wide) {
    const Column& periods = table.values();
    const auto allowed_rows = [&](std::span<const std::int64_t> column) {
        return RowSet::where(table.size(), [&](std::size_t i) {
            return column[i] > 0 && (3 * column[i] > lengths[i] || column[i] % periods[i] == 0);
        });
    };
    std::vector<RatedPeriod> rated;
    for (const std::int64_t period : OrderedSet<std::int64_t>(periods.begin(), periods.end())) {
        const Column column(table.size(), period);
        rated.push_back({equal_rows(column, periods), {allowed_rows(column), {period, 1}}});
    }
    std::ranges::stable_sort(rated, {}, [](const RatedPeriod& each) { return -each.exact.size(); });
    if (rated.size() == 1) return rated;
    rated.resize(std::min<std::size_t>(rated.size(), 3));

    Features leaves = features_of(table.names());
    if (wide) leaves = concatenated({leaves, divisions_of(leaves)});
    TermEnumerator terms(table, leaves, Grammar::polynomial(), wide ? 250'000 : 30'000);
    int most_hits = 0;
    terms.run([&](TermEnumerator::Id id) {
        const RowSet exact = equal_rows(terms.column(id), periods);
        const int hits = exact.size();
        // Past the cheapest terms, only those that explain many lines are worth building.
        if (hits < 2 || (rated.size() > 400 && (wide ? 5 : 1) * hits <= most_hits)) return true;
        most_hits = std::max(most_hits, hits);
        RatedPeriod period{exact, {allowed_rows(terms.column(id)), terms.feature(id)}};
        const bool fits_all = 4 * static_cast<std::size_t>(hits) >= 3 * table.size() &&
                              period.allowed.rows == RowSet::first(table.size());
        if (fits_all) rated.clear();
        rated.push_back(std::move(period));
        return !fits_all;
    });
    return rated;
}

/// Few terms such that each line has one of them as a period, mostly as its least.
Answers covering_periods(const std::vector<RatedPeriod>& rated, RowSet open) {
    Answers answers;
    while (!open.empty()) {
        const RatedPeriod& best =
            *std::ranges::max_element(rated, {}, [&](const RatedPeriod& each) {
                return each.exact.common(open) / (each.allowed.value.cost + 10.0);
            });
        if (answers.size() == max_periods || best.allowed.rows.common(open) == 0) return {};
        answers.push_back(best.allowed);
        open = open - best.allowed.rows;
    }
    return answers;
}

/// How often each distance lies between the beginnings of runs of `value`, one or two runs apart.
std::map<std::int64_t, int> run_distances(const Column& line, std::int64_t value) {
    Column starts;
    for (std::int64_t i = 0; i < std::ssize(line); ++i) {
        if (line[i] == value && (i == 0 || line[i - 1] != value)) starts.push_back(i);
    }
    std::map<std::int64_t, int> counts;
    for (std::size_t i = 1; i < starts.size(); ++i) {
        ++counts[starts[i] - starts[i - 1]];
        if (i > 1) ++counts[starts[i] - starts[i - 2]];
    }
    return counts;
}

}  // namespace

std::vector<PeriodCase> period_cases(const std::vector<std::string>& others,
                                     const std::vector<MeasuredLine>& lines, bool wide) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        lines, [](const MeasuredLine& line) { return line.found.has_value(); }));
    Rows periods;
    Column lengths;
    std::size_t seen = 0;
    for (const MeasuredLine& line : lines) {
        if (!line.found || seen++ % (count / max_lines_of_periods + 1) != 0) continue;
        periods.add(as_case(line.others), line.found->period);
        lengths.push_back(std::ssize(line.values));
    }
    if (periods.empty()) return {};
    const Table table(others, std::move(periods));
    const Answers answers =
        covering_periods(rated_periods(table, lengths, wide), RowSet::first(table.size()));
    if (answers.size() == 1) return {{true, answers[0].value}};
    const Features names = features_of(others);
    Features features = concatenated({names, residues(names, {2, 3, 4, 5, 6, 7, 8})});
    if (wide) {
        features =
            concatenated({features, divisions_of(names), residues(divisions_of(names), {2})});
    }
    const Literals literals = literals_of(table, features, 2);
    std::vector<PeriodCase> cases;
    for (const Rule& rule : decision_list(literals, answers, table.size(), 8)) {
        cases.push_back({rule.condition(), rule.answer->value});
    }
    return cases;
}

std::optional<Term> onset_term(const std::vector<std::string>& others,
                               const std::vector<MeasuredLine>& lines) {
    Rows late;
    std::size_t count = 0;
    for (const MeasuredLine& line : lines) {
        if (!line.found || count == max_lines_of_gaps) continue;
        ++count;
        const std::int64_t start = line.first + line.found->start;
        if (start > 2) late.add(as_case(line.others), start);
    }
    if (2 * late.size() <= count) return std::nullopt;
    const Table table(others, std::move(late));
    TermEnumerator terms(table, features_of(others), Grammar::polynomial(), 1'000);
    std::optional<Term> best;
    int most_hits = static_cast<int>(table.size() / 2);
    terms.run([&](TermEnumerator::Id id) {
        const int hits = equal_rows(terms.column(id), table.values()).size();
        if (hits > most_hits) best = terms.feature(id).term;
        most_hits = std::max(most_hits, hits);
        return true;
    });
    return best;
}

Terms gap_terms(const std::vector<std::string>& others, const std::vector<MeasuredLine>& lines,
                std::int64_t value, const Term& period) {
    Rows points;
    std::vector<std::map<std::int64_t, int>> distances;
    for (std::size_t i = 0; i < std::min(lines.size(), max_lines_of_gaps); ++i) {
        points.add(as_case(lines[i].others), 0);
        distances.push_back(run_distances(lines[i].values, value));
    }
    const Table table(others, std::move(points));
    const Column& periods = table.partial_column(period);
    Grammar grammar = Grammar::polynomial();
    grammar.constants = {2, 3, 4, 5, 6, 7, 8};
    TermEnumerator terms(table, features_of(others), grammar, 600);
    std::vector<std::pair<double, Term>> rated;
    terms.run([&](TermEnumerator::Id id) {
        if (terms.least(id) <= 0) return true;
        int hits = 0;
        for (std::size_t i = 0; i < table.size(); ++i) {
            const auto found = distances[i].find(terms.column(id)[i]);
            if (found != distances[i].end() && found->first != periods[i]) hits += found->second;
        }
        if (hits > 0) rated.emplace_back(hits / (terms.cost(id) + 10.0), terms.feature(id).term);
        return true;
    });
    std::ranges::stable_sort(rated, {}, [](const auto& entry) { return -entry.first; });
    Terms gaps;
    for (const auto& [score, term] : rated) {
        if (gaps.size() < 3 && 2 * score > rated[0].first) gaps.push_back(term);
    }
    return gaps;
}

}  // namespace grundy::app::guess
