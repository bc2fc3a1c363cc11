#include "domain/span.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "term/interpreter.hpp"
#include "term/printing.hpp"
#include "term/rewriting.hpp"

namespace grundy::app {
namespace {

/// From a tree that Expression reads.
std::optional<Term> term_of_tree(const Value& tree) {
    if (tree.is_none()) return std::nullopt;
    if (tree.kind() == Value::Kind::string) return var(tree.text());
    if (!tree.is_container()) return Term(Integer::of(tree));
    Terms operands;
    for (std::size_t i = 1; i < tree.items().size(); ++i) {
        const std::optional<Term> operand = term_of_tree(tree.at(i));
        if (!operand) return std::nullopt;
        operands.push_back(*operand);
    }
    const Op op = op_named(tree.at(0).text()).value_or(Op::divide);
    if (op != Op::min && op != Op::max) return make_term(op, std::move(operands));
    if (operands.size() <= 1) {
        if (operands.empty()) return std::nullopt;
        return make_term(op == Op::min ? Op::min_of : Op::max_of, std::move(operands));
    }
    Term extreme = operands[0];
    for (std::size_t i = 1; i < operands.size(); ++i)
        extreme = make_term(op, {extreme, operands[i]});
    return extreme;
}

template <class Check>
bool holds_at_depth(const Value& value, std::size_t depth, const Check& check) {
    if (depth == 0) return check(value);
    return value.is_container() && value.kind() != Value::Kind::dict &&
           std::ranges::all_of(value.items(), [&](const Value& item) {
               return holds_at_depth(item, depth - 1, check);
           });
}

std::int64_t length_in(const Value& sequence) {
    return sequence.is_container() ? std::ssize(sequence.items())
                                   : std::ssize(code_points(sequence.text()));
}

bool is_among(std::int64_t length, const Lengths& lengths, const Value& values) {
    const Integer low = *end_at(lengths.low, values);
    const std::optional<Integer> high = end_at(lengths.high, values);
    return low <= length && length <= high.value_or(length) && (length - low) % lengths.step == 0;
}

bool has_lengths(const Value& value, const std::vector<Lengths>& lengths, const Value& values) {
    if (lengths.empty()) return true;
    if (!is_among(length_in(value), lengths[0], values)) return false;
    if (lengths.size() == 1 || value.items().empty()) return true;
    const std::int64_t width = length_in(value.at(0));
    const auto is_as_wide = [&](const Value& row) { return length_in(row) == width; };
    return is_among(width, lengths[1], values) && std::ranges::all_of(value.items(), is_as_wide);
}

}  // namespace

Term parsed_end(const Value& parsed) {
    if (const auto term = term_of_tree(parsed.at(2))) return *term;
    throw BadInput(fmt::format("the end '{}' of a range is not an integer", parsed.at(0).text()));
}

std::optional<Integer> end_at(const std::optional<Term>& end, const Value& values) {
    if (!end || end->is_constant()) return constant_end(end);
    const std::vector<std::string> names = variables(*end);
    Datum::Items given;
    for (const std::string& name : names) given.push_back(Datum::of(values.at(name)));
    try {
        const Datum value = end->is(Op::variable) ? given[0] : Interpreter(*end, names).call(given);
        if (value.is_integer()) return value.integer();
        throw Undefined("it is not an integer");
    } catch (const Undefined& error) {
        throw BadInput(fmt::format("the end '{}' of a range: {}", to_python(*end), error.what()));
    }
}

Span Span::parsed(const Value& row) {
    Span span{row.at(0).text()};
    span.depth = static_cast<std::size_t>(row.at(3).integer());
    if (row.at(2).text() == "words") {
        span.letters = row.at(4).text();
    } else {
        span.low = parsed_end(row.at(4));
        if (!row.at(5).is_none()) span.high = parsed_end(row.at(5));
    }
    return span;
}

std::pair<std::optional<Integer>, std::optional<Integer>> Span::ends(const Value& values) const {
    return {end_at(low, values), end_at(high, values)};
}

bool Span::admits(const Value& values) const {
    const Value& value = values.at(name);
    const auto [least, most] = ends(values);
    const std::wstring allowed = code_points(letters);
    const auto is_inside = [&, least = least, most = most](const Value& item) {
        if (!letters.empty()) {
            return item.kind() == Value::Kind::string &&
                   code_points(item.text()).find_first_not_of(allowed) == std::wstring::npos;
        }
        return item.is_integer() && (!least || *least <= Integer::of(item)) &&
               (!most || Integer::of(item) <= *most);
    };
    if (!holds_at_depth(value, depth, is_inside)) return false;
    return (!length || *length == length_in(value)) && has_lengths(value, lengths, values);
}

std::string Span::text() const {
    const auto written = [](const std::optional<Term>& end) { return end ? to_python(*end) : ""; };
    const std::string item =
        letters.empty() ? written(low) + ".." + written(high) : "chars:" + letters;
    return std::string(depth, '[') + item + std::string(depth, ']');
}

std::optional<Integer> constant_end(const std::optional<Term>& end) {
    if (!end || !end->is_constant()) return std::nullopt;
    return end->value();
}

}  // namespace grundy::app
