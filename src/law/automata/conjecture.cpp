// Automata learned from tables alone, for games that no proof can read.
#include <fmt/format.h>

#include "law/automata/automata.hpp"
#include "law/automata/learn.hpp"
#include "law/automata/printing.hpp"

namespace grundy::app::automata {
namespace {

constexpr Work max_guessing_work = 1'200'000;
constexpr std::int64_t max_guessing_points = 5'000;
constexpr std::size_t least_guessing_points = 200;

/// These are not learned from, but only tested on.
std::size_t spare_digits(Numeration numeration) { return numeration == binary ? 2 : 3; }

struct SearchedTable {
    Table table;
    /// For each numeration, the largest size up to which the table is complete.
    std::vector<TableSize> complete;
};

SearchedTable tabulate(const LawQuestion& question, const Domain& domain) {
    const IntegerFunction inside(domain.condition, domain.variables);
    Table nimbers{domain.variables, true};
    SearchedTable found{{domain.variables, false}, {}};
    Work left = max_guessing_work;
    std::int64_t done_below = 0;
    for (const TableSize& size : table_sizes({binary, zeckendorf})) {
        const Extents axes(domain.variables.size(), {0, size.bound});
        if (point_count(axes) > max_guessing_points || axes.empty()) break;
        std::vector<Point> points;
        std::vector<Value> starts;
        for_each_point(axes, [&](const Point& point) {
            if (std::ranges::max(point) < done_below || at_point(inside, point) == 0) return;
            points.push_back(point);
            starts.push_back(
                merged(question.fixed, domain.named_values(named_point(domain.variables, point))));
        });
        const Oracle::Query query{question.first, question.outcome_only, left};
        std::size_t solved = 0;
        for (const Oracle::Row& row : question.oracle().evaluate_all(starts, query, left)) {
            if (row.status != Oracle::Row::Status::solved) break;
            left -= row.work;
            const Point& point = points[solved++];
            found.table.add(point, static_cast<std::int64_t>(row.evaluation.outcome));
            if (const auto nimber = coded_value(ClaimKind::grundy, row.evaluation)) {
                nimbers.add(point, nimber->clamped());
            }
        }
        if (solved < points.size()) break;
        done_below = size.bound;
        std::erase_if(found.complete,
                      [&](const TableSize& each) { return each.numeration == size.numeration; });
        found.complete.insert(
            size.numeration == binary ? found.complete.begin() : found.complete.end(), size);
    }
    if (nimbers.size() == found.table.size()) found.table = std::move(nimbers);
    return found;
}

std::optional<Answers> learned_answers(const Domain& domain, const Table& table,
                                       Numeration numeration, Coding coding, std::size_t length) {
    if (coding == Coding::power && numeration != binary) return std::nullopt;
    const std::optional<Relation> relation = learn(table, numeration, coding, length);
    if (!relation) return std::nullopt;
    Answers answers{domain.variables, Translator(numeration).condition(domain.condition), coding,
                    *relation};
    if (!answers.is_function()) return std::nullopt;
    for (std::size_t row = 0; row < table.size(); ++row) {
        std::int64_t wanted = table.value(row);
        if (table.grundy && coding == Coding::outcome) wanted = wanted != 0 ? win : loss;
        if (answers.value(named_point(table.variables, table.point(row))) != Integer(wanted)) {
            return std::nullopt;
        }
    }
    return answers;
}

Law checked_law(const Domain& domain, const Table& table, const Answers& answers,
                std::size_t length) {
    const Numeration numeration = answers.relation.numeration();
    Translator translator(numeration);
    Law law{
        printed(answers, translator, domain), false,
        fmt::format("An automaton in {} was learned from the numbers below {}, and is right on "
                    "all the larger ones searched. Automata could not prove it from these rules.",
                    numeration.name(), numeration.count(length).text())};
    for (std::size_t row = 0; row < table.size(); ++row) {
        domain.note_largest(named_point(table.variables, table.point(row)), law.checked_up_to);
    }
    return law;
}

std::optional<Law> guess_from_tables(const LawQuestion& question) {
    Translator in_binary(binary);
    const Domain domain(question, in_binary);
    const auto [table, complete] = tabulate(question, domain);
    if (table.size() < least_guessing_points) return std::nullopt;
    for (const Coding coding : {Coding::number, Coding::power, Coding::outcome}) {
        if (coding != Coding::outcome && (!table.grundy || question.outcome_only)) continue;
        for (const TableSize& size : complete) {
            question.check_deadline();
            const std::size_t length =
                size.length - std::min(size.length, spare_digits(size.numeration));
            const auto answers = learned_answers(domain, table, size.numeration, coding, length);
            if (answers) return checked_law(domain, table, *answers, length);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Law> guess(const LawQuestion& question) {
    if (question.rules().scoring || question.rules().defines("valid")) return std::nullopt;
    try {
        return guess_from_tables(question);
    } catch (const Unsupported&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

}  // namespace grundy::app::automata
