#include "law/periodic/printing.hpp"

#include "law/automata/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app::periodic {
namespace {

using automata::Tracks;

constexpr std::int64_t packed_bits = 60;

/// Where each variable falls on its axis. Long ones get a name, by a line that is added.
Terms cell_indices(const Pattern& pattern, const Tracks& variables, Block& lines) {
    Terms indices;
    for (std::size_t place = 0; place < variables.size(); ++place) {
        const auto [low, start, period] = pattern.axes[place];
        const Term n = var(variables[place]);
        if (period == 0 || start == low) {
            indices.push_back(period == 0 ? n - low : (n - low) % period);
            continue;
        }
        indices.push_back(var(unused_name(std::string(1, "ijklmnop"[place]), variables)));
        lines.push_back(
            assign(indices.back(), if_(n < start, n - low, start - low + (n - start) % period)));
    }
    return indices;
}

Term nested_table(const Pattern& pattern, ClaimKind kind, Point& point) {
    if (point.size() == pattern.axes.size()) return automata::answer(kind, pattern.value(point));
    const auto [begin, end] = pattern.axes[point.size()].numbers();
    Terms items;
    for (point.push_back(begin); point.back() < end; ++point.back()) {
        items.push_back(nested_table(pattern, kind, point));
    }
    point.pop_back();
    return tuple_term(std::move(items));
}

Block grid_body(const Pattern& pattern, ClaimKind kind, const Tracks& variables) {
    Point corner;
    const Term table = nested_table(pattern, kind, corner);
    if (variables.empty()) return {return_(table)};
    Term value = var(unused_name("values", variables));
    Block lines{assign(value, table)};
    for (const Term& index : cell_indices(pattern, variables, lines)) value = item_at(value, index);
    for (std::size_t place = 0; place < variables.size(); ++place) {
        const Axis& axis = pattern.axes[place];
        if (pattern.saltus == 0 || axis.period == 0) continue;
        value =
            value + maximum(var(variables[place]) - axis.start, 0) / axis.period * pattern.saltus;
    }
    lines.push_back(return_(value));
    return lines;
}

/// For wins or outcomes, with many cells to a number.
Block packed_body(const Pattern& pattern, ClaimKind kind, const Tracks& variables) {
    const std::int64_t bits = kind == ClaimKind::wins ? 1 : 2;
    const std::int64_t per_number = packed_bits / bits;
    const std::int64_t count = std::ssize(pattern.cells);
    std::vector<std::int64_t> numbers((count + per_number - 1) / per_number);
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t code = automata::claim_code(kind, pattern.cells[i]).clamped();
        numbers[i / per_number] |= code << (i % per_number * bits);
    }
    const Term table = var(unused_name("table", variables));
    const Term cell = var(unused_name("cell", variables));
    Block lines{comment("Each number holds " + std::to_string(per_number) +
                        " cells of a table that repeats, the first in its lowest bits."),
                assign(table, automata::tuple_of_numbers(numbers))};
    const Terms indices = cell_indices(pattern, variables, lines);
    Term flat = indices.at(0);
    for (std::size_t place = 1; place < indices.size(); ++place) {
        const auto [begin, end] = pattern.axes[place].numbers();
        flat = flat * (end - begin) + indices[place];
    }
    lines.push_back(assign(cell, flat));
    const Term code =
        (item_at(table, cell / per_number) >> (cell % per_number * bits)) & ((1 << bits) - 1);
    const Term outcomes =
        automata::tuple_of_answers(kind, {automata::loss, automata::draw, automata::win});
    lines.push_back(return_(kind == ClaimKind::wins ? eq(code, 1) : item_at(outcomes, code)));
    return lines;
}

void run_over_two_periods(const Claim& claim, const Pattern& pattern,
                          const automata::Domain& domain) {
    automata::PointFunction run(claim, domain);
    automata::for_each_point(pattern.box(), [&](const Point& first) {
        Point later = first;
        for (std::size_t i = 0; i < later.size(); ++i) later[i] += pattern.axes[i].period;
        for (const Point& point : {first, later}) {
            const Bindings named = automata::named_point(domain.variables, point);
            if (run(named) != automata::claim_code(claim.kind, pattern.value(point))) {
                throw std::logic_error("a printed law differs from its table at " +
                                       describe_values(domain.named_values(named)));
            }
        }
    });
}

}  // namespace

Claim printed(const Pattern& pattern, ClaimKind kind, const automata::Domain& domain) {
    const Tracks& variables = domain.variables;
    const bool is_sequence = variables.size() == 1 && pattern.axes[0].period != 0;
    Claim claim = Claim::of(kind, domain.arguments,
                            is_sequence ? sequence_body(pattern, kind, variables[0])
                                        : grid_body(pattern, kind, variables));
    if (automata::is_long(claim)) {
        claim = Claim::of(kind, domain.arguments, packed_body(pattern, kind, variables));
    }
    run_over_two_periods(claim, pattern, domain);
    return claim;
}

}  // namespace grundy::app::periodic
