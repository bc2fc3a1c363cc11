#include "law/guess/table.hpp"

#include <algorithm>

#include "grundy/core/id_table.hpp"
#include "term/interpreter.hpp"

namespace grundy::app::guess {
namespace {

// Each failure of the interpreter is an exception, and those are slow.
constexpr int max_failures_in_column = 40;
constexpr std::int64_t max_steps_of_feature = 1'000'000;

std::int64_t as_entry(const Datum& value) {
    return value.is_integer() && value.integer().is_small() ? value.integer().clamped() : no_value;
}

bool has_any_value(const Column& column) {
    return std::ranges::any_of(column, [](std::int64_t entry) { return entry != no_value; });
}

}  // namespace

std::size_t PointHash::operator()(const Point& point) const {
    std::uint64_t hash = 0;
    for (const std::int64_t each : point) {
        hash = detail::mix_hash(hash, static_cast<std::uint64_t>(each));
    }
    return hash;
}

Point as_point(const Case& integers) {
    Point point(integers.size());
    std::ranges::transform(integers, point.begin(), as_entry);
    return point;
}

Table::Table(std::vector<std::string> names, Rows rows, Module helpers)
    : names_(std::move(names)), rows_(std::move(rows)), helpers_(std::move(helpers)) {}

const Column* Table::column(const Term& term) const {
    const Column& entries = partial_column(term);
    return std::ranges::find(entries, no_value) == entries.end() ? &entries : nullptr;
}

const Column& Table::partial_column(const Term& term) const {
    if (const auto known = columns_.find(term); known != columns_.end()) return known->second;
    Column entries = calculated(term);
    return columns_.emplace(term, std::move(entries)).first->second;
}

Column Table::calculated(const Term& term) const {
    Column entries(size(), term.is_constant() ? as_entry(term.value()) : no_value);
    if (term.is_constant()) return entries;
    if (term.is(Op::variable)) {
        const auto place = std::ranges::find(names_, term.name()) - names_.begin();
        for (std::size_t i = 0; i < size(); ++i) entries[i] = as_entry(points()[i].at(place));
        return entries;
    }
    if (!is_arithmetic(term.op())) return interpreted(term);
    const Column& left = partial_column(term.args().front());
    const Column& right = partial_column(term.args().back());
    if (!has_any_value(left) || !has_any_value(right)) return interpreted(term);  // sequences
    for (std::size_t i = 0; i < size(); ++i) {
        if (!calculate_small(term.op(), left[i], right[i], entries[i])) entries[i] = no_value;
    }
    return entries;
}

Column Table::interpreted(const Term& term) const {
    Module module = helpers_;
    module.push_back({"", names_, {return_(term)}});
    Interpreter interpreter(module);
    interpreter.limit_steps(max_steps_of_feature);
    Column entries(size(), no_value);
    int failures = 0;
    for (std::size_t i = 0; i < size() && failures < max_failures_in_column; ++i) {
        try {
            const Datum value = interpreter.call(points()[i]);
            if (value.is_sequence()) break;
            entries[i] = as_entry(value);
        } catch (const Undefined&) {
            ++failures;
        }
    }
    return entries;
}

}  // namespace grundy::app::guess
