#include "law/guess/answers.hpp"

#include <set>

#include "base/ordered.hpp"
#include "law/guess/enumerator.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t rows_for_answers = 48;
constexpr std::int64_t terms_for_answers = 3'000;
constexpr std::size_t max_term_answers = 24;
constexpr std::size_t max_constant_answers = 6;

Answers constant_answers(const Table& table, ClaimKind kind) {
    const std::set<std::int64_t> distinct(table.values().begin(), table.values().end());
    Column values(distinct.begin(), distinct.end());
    std::ranges::stable_sort(values, {}, [](std::int64_t value) { return std::abs(value); });
    values.resize(std::min(values.size(), max_constant_answers));
    Answers answers;
    answers.reserve(values.size());
    for (const std::int64_t value : values) {
        answers.push_back({equal_rows(table.values(), Column(table.size(), value)),
                           {returned_value(kind, value), 1}});
    }
    return answers;
}

}  // namespace

RowSet equal_rows(std::span<const std::int64_t> a, std::span<const std::int64_t> b) {
    return RowSet::where(std::min(a.size(), b.size()), [&](std::size_t i) { return a[i] == b[i]; });
}

std::vector<std::uint32_t> shortlist(const std::vector<Candidate>& candidates, RowSet open,
                                     std::size_t size) {
    OrderedSet<std::uint32_t> chosen;
    for (std::size_t i = 0; i < std::min(size / 3, candidates.size()); ++i) {
        chosen.insert(candidates[i].id);
    }
    for (std::size_t round = 0; round < size / 4; ++round) {
        std::vector<std::pair<double, std::size_t>> ranked;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const double count = candidates[i].rows.common(open);
            if (count > 0) ranked.emplace_back(-count / (candidates[i].cost + 8), i);
        }
        if (ranked.empty()) break;
        const auto end = ranked.begin() + std::min<std::ptrdiff_t>(3, std::ssize(ranked));
        std::partial_sort(ranked.begin(), end, ranked.end());
        for (auto leader = ranked.begin(); leader != end; ++leader) {
            chosen.insert(candidates[leader->second].id);
        }
        open = open - candidates[ranked[0].second].rows;
    }
    return chosen.values_container();
}

Answers answers_for(Evidence& evidence, const Table& table, const Features& operands) {
    Answers answers = constant_answers(table, evidence.kind());
    if (!evidence.is_numeric() || answers.empty()) return answers;
    const Table& sample = evidence.table(rows_for_answers);
    TermEnumerator terms(sample, operands, Grammar::plain(), terms_for_answers);
    std::vector<Candidate> candidates;
    terms.run([&](TermEnumerator::Id id) {
        candidates.push_back({equal_rows(terms.column(id), sample.values()), terms.cost(id), id});
        return true;
    });
    for (const auto id : shortlist(candidates, RowSet::first(sample.size()), max_term_answers)) {
        Feature value = terms.feature(id);
        if (const Column* const column = table.column(value.term)) {
            answers.push_back({equal_rows(*column, table.values()), std::move(value)});
        }
    }
    return answers;
}

}  // namespace grundy::app::guess
