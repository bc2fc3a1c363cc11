// Laws told by a sequence of marks. The marks follow a linear recurrence (powers, Fibonacci
// numbers, geometric intervals), a quadratic (squares, triangular numbers) or a Beatty sequence.
#include <map>

#include "law/guess/beatty.hpp"
#include "law/guess/lines.hpp"
#include "law/guess/shapes.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

/// A rule must predict this many marks beyond those that define it.
constexpr std::int64_t spare_marks = 3;
constexpr std::int64_t max_mark = std::int64_t{1} << 28;

/// Instructions, and then a term that they prepare.
struct Prepared {
    Block before;
    Feature value;
};

/// Marks with constant second differences d are the n that make 8 d n + c a square.
std::optional<Term> quadratic_test(const Term& name, std::span<const std::int64_t> marks) {
    if (std::ssize(marks) <= 2 + spare_marks) return std::nullopt;
    const std::int64_t bend = marks[2] - 2 * marks[1] + marks[0];
    for (std::size_t i = 2; i < marks.size(); ++i) {
        if (bend <= 0 || marks[i] - 2 * marks[i - 1] + marks[i - 2] != bend) return std::nullopt;
    }
    const std::int64_t root = 2 * (marks[1] - marks[0]) - bend;
    std::int64_t factor = 8 * bend;
    std::int64_t constant = root * root - factor * marks[0];
    for (; factor % 4 == 0 && constant % 4 == 0; constant /= 4) factor /= 4;
    const Term square = factor * name + constant;
    return and_(constant < 0 ? name >= marks[0] : Term(true),
                eq(power(make_term(Op::isqrt, {square}), 2), square));
}

/// The d of m[i] = factor * m[i - lag] + m[i - other] + d from `order` on. `other` may be 0 for
/// none.
std::optional<std::int64_t> constant_rest(const Column& marks, std::int64_t order, int factor,
                                          int lag, int other) {
    const auto rest = [&](std::int64_t i) {
        return marks[i] - factor * marks[i - lag] - (other > 0 ? marks[i - other] : 0);
    };
    for (std::int64_t i = order + 1; i < std::ssize(marks); ++i) {
        if (rest(i) != rest(order)) return std::nullopt;
    }
    return rest(order);
}

/// Lists the marks as far as `name`, by a linear recurrence; the value is that list.
std::optional<Prepared> listing_of(const Term& name, const Column& marks) {
    const Term list = var(unused_name("marks", {name.name()}));
    for (int order = 1; order < std::min<std::int64_t>(std::ssize(marks) - spare_marks - 1, 9);
         ++order) {
        for (int lag = 1; lag <= order; ++lag) {
            for (int other = 0; other <= order; ++other) {
                for (int factor = other > 0 ? 1 : 2; factor <= 32; ++factor) {
                    const auto rest = constant_rest(marks, order, factor, lag, other);
                    if (!rest) continue;
                    const Term second = other > 0 ? item_at(list, -other) : Term(0);
                    const Term next = factor * item_at(list, -lag) + second + *rest;
                    return Prepared{
                        {assign(list, list_term({marks.begin(), marks.begin() + order})),
                         while_(item_at(list, -1) < name, {append(list, next)})},
                        {list, 12 + order}};
                }
            }
        }
    }
    return std::nullopt;
}

/// Tests that `name` is a mark.
std::vector<Prepared> mark_tests(const Term& name, const Column& marks) {
    std::vector<Prepared> tests;
    Term is_exception = false;
    for (int skipped = 0; skipped < std::min<std::int64_t>(3, std::ssize(marks)); ++skipped) {
        if (const auto test = quadratic_test(name, std::span(marks).subspan(skipped))) {
            tests.push_back({{}, {or_(is_exception, *test), 10 + 3 * skipped}});
        }
        is_exception = or_(is_exception, eq(name, marks[skipped]));
    }
    if (std::optional<Prepared> listing = listing_of(name, marks)) {
        listing->value.term = is_in(name, listing->value.term);
        tests.push_back(std::move(*listing));
    }
    const Term index = var(unused_name("index", {name.name()}));
    const Term is_counted = std::ranges::count(marks, 0) > 0 ? Term(true) : index > 0;
    for (const Slope& slope : slopes_of({std::ranges::upper_bound(marks, 0), marks.end()})) {
        tests.push_back({{assign(index, slope.quotient(name + 1))},
                         {and_(is_counted, eq(name, slope.multiple(index))), 20}});
    }
    return tests;
}

/// For a line with two values, of which the rarer is at the marks.
std::vector<Prepared> by_rare_value(ClaimKind kind, const Term& name, const Line& line) {
    std::map<std::int64_t, Column> places;
    for (std::int64_t i = 0; i < std::ssize(line.values); ++i) {
        places[line.values[i]].push_back(line.first + i);
    }
    if (places.size() != 2) return {};
    auto rare = places.begin();
    auto usual = std::next(rare);
    if (rare->second.size() > usual->second.size()) std::swap(rare, usual);
    std::vector<Prepared> tests = mark_tests(name, rare->second);
    for (Prepared& test : tests) {
        test.value.term = if_(test.value.term, returned_value(kind, rare->first),
                              returned_value(kind, usual->first));
    }
    return tests;
}

/// For a line whose values go round a short cycle, and change at the marks.
std::optional<Prepared> by_changes(ClaimKind kind, const Term& name, const Line& line) {
    Column changes;
    Terms values{returned_value(kind, line.values[0])};
    for (std::int64_t i = 1; i < std::ssize(line.values); ++i) {
        if (line.values[i] == line.values[i - 1]) continue;
        changes.push_back(line.first + i);
        values.push_back(returned_value(kind, line.values[i]));
    }
    for (std::int64_t period = 2; period <= std::min<std::int64_t>(4, std::ssize(values));
         ++period) {
        if (!std::equal(values.begin() + period, values.end(), values.begin())) continue;
        std::optional<Prepared> listing = listing_of(name, changes);
        if (!listing) break;
        const Term mark = var(unused_name("mark", {name.name()}));
        const Term passed = make_term(Op::sum, {each(mark <= name, {{mark, listing->value.term}})});
        values.resize(period);
        const Term value = kind == ClaimKind::wins && period == 2
                               ? eq(passed % 2, values[0].is_true() ? 0 : 1)
                               : item_at(list_term(values), passed % period);
        listing->value = {value, listing->value.cost + 4};
        return listing;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Formula> marked_numbers(Evidence& evidence) {
    const Term name = var(evidence.names()[0]);
    for (const Level level : {Level::fit, Level::test}) {
        const Line line = lines_along(evidence, 0, level).at(0);
        if (std::abs(line.first) > max_mark) break;
        std::vector<Prepared> laws = by_rare_value(evidence.kind(), name, line);
        if (auto law = by_changes(evidence.kind(), name, line)) laws.push_back(std::move(*law));
        for (Prepared& law : laws) {
            Formula formula{std::move(law.before), law.value.cost};
            formula.body.push_back(return_(law.value.term));
            evidence.learn_from(level);
            if (evidence.survives(formula)) return formula;
        }
    }
    return std::nullopt;
}

}  // namespace grundy::app::guess
