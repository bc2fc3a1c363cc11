// A periodic law of one name, written out.
#include <algorithm>

#include "law/guess/lines.hpp"
#include "law/guess/shapes.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

constexpr int max_listed_numbers = 400;

/// `subject` is one of `members`, which rise and are among `first` to `last`.
Feature membership(const Term& subject, const Column& members, std::int64_t first,
                   std::int64_t last) {
    if (members.empty()) return {false, 0};
    if (members.size() == 1) return {eq(subject, members[0]), 1};
    if (members.back() - members.front() + 1 == std::ssize(members)) {
        return {and_(members.front() > first ? subject >= members.front() : Term(true),
                     members.back() < last ? subject <= members.back() : Term(true)),
                2};
    }
    return {is_in(subject, tuple_term({members.begin(), members.end()})),
            static_cast<int>(members.size())};
}

/// The value at `subject`, from those at `first`, `first + 1`, ... Of truths, it lists the rarer.
Feature listed_value(ClaimKind kind, const Term& subject, std::int64_t first,
                     const Column& values) {
    if (std::ranges::count(values, values[0]) == std::ssize(values)) {
        return {returned_value(kind, values[0]), 1};
    }
    if (kind != ClaimKind::wins) {
        Terms items;
        items.reserve(values.size());
        for (const std::int64_t value : values) items.push_back(returned_value(kind, value));
        return {item_at(list_term(std::move(items)), subject - first),
                static_cast<int>(values.size())};
    }
    const std::int64_t rare = 2 * std::ranges::count(values, 1) < std::ssize(values) ? 1 : 0;
    Column members;
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
        if (values[i] == rare) members.push_back(first + i);
    }
    const Feature test = membership(subject, members, first, first + std::ssize(values) - 1);
    return {rare == 1 ? test.term : not_(test.term), test.cost};
}

Formula written_out(ClaimKind kind, const Term& name, const Line& line, const Repeat& repeat) {
    const auto [period, offset, saltus] = repeat;
    const std::int64_t start = line.first + offset;
    Column cycle(period);
    for (std::int64_t n = start; n < start + period; ++n) {
        const Integer value = line.values[n - line.first] - Integer(n) / period * saltus;
        cycle[(Integer(n) % period).clamped()] = value.clamped();
    }
    Feature value = listed_value(kind, name % period, 0, cycle);
    if (saltus != 0) value.term = value.term + saltus * (name / period);
    Formula formula = Formula::of({value.term, value.cost + 6});
    if (offset == 0) return formula;
    const Column before(line.values.begin(), line.values.begin() + offset);
    return branch({name < start, 0}, Formula::of(listed_value(kind, name, line.first, before)),
                  formula);
}

}  // namespace

std::optional<Formula> listed_period(Evidence& evidence) {
    for (const Level level : {Level::fit, Level::test}) {
        const Line line = lines_along(evidence, 0, level).at(0);
        const std::optional<Repeat> repeat = line.repeat(evidence.is_numeric());
        if (!repeat) continue;
        Formula formula = written_out(evidence.kind(), var(evidence.names()[0]), line, *repeat);
        if (formula.cost > max_listed_numbers) continue;
        evidence.learn_from(level);
        if (evidence.survives(formula)) return formula;
    }
    return std::nullopt;
}

}  // namespace grundy::app::guess
