#include "engine/dense/cpp_terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "engine/dense/job.hpp"

namespace grundy::app::dense {
namespace {

using Written = CppTerms::Written;

constexpr std::int64_t max_value = value_bound - 1;

Written always_failing() { return {"failure(failed)", 0}; }

/// Its ASCII words, joined by underscores, and one more of those.
std::string identifier_from(const std::string& name) {
    std::string words;
    for (const char letter : name + " ") {
        const char lower = static_cast<char>(letter | 0x20);
        if (('a' <= lower && lower <= 'z') || ('0' <= letter && letter <= '9')) {
            words += letter;
        } else if (!words.empty() && words.back() != '_') {
            words += '_';
        }
    }
    return words.empty() ? "_" : words;
}

std::string joined_texts(const std::vector<Written>& operands, std::string_view separator) {
    std::string text;
    for (const Written& each : operands) text.append(text.empty() ? "" : separator) += each.text;
    return text;
}

Written written_infix(Op op, const Written& a, const Written& b) {
    const std::string text = fmt::format("({} {} {})", a.text, name_of(op), b.text);
    if (is_comparison(op)) return {text, 1};
    const Integer bound = op == Op::multiply ? a.bound * b.bound
                          : op == Op::add || op == Op::subtract
                              ? a.bound + b.bound
                              : Integer(1) << std::max(a.bound, b.bound).bit_length();
    if (bound <= max_value) return {text, bound};
    if (op == Op::multiply)
        return {fmt::format("product({}, {}, failed)", a.text, b.text), max_value};
    return {fmt::format("checked({}, failed)", text), max_value};
}

/// The exponent, if it is a power of two that fits.
std::optional<int> exponent_of_two(const Term& term) {
    if (!term.is(Op::integer) || term.value() <= 0 || term.value() > max_value) return std::nullopt;
    if (!std::has_single_bit(static_cast<std::uint64_t>(term.value().clamped())))
        return std::nullopt;
    return term.value().bit_length() - 1;
}

/// The functions are those of runtime/dense/numbers.hpp.
Written written_operation(const Term& term, const std::vector<Written>& operands) {
    const Written& a = operands.front();
    const Written& b = operands.back();
    const Integer largest = std::ranges::max(operands, {}, &Written::bound).bound;
    const auto total = [&](const char* function) {
        return Written{fmt::format("{}({})", function, joined_texts(operands, ", ")), largest};
    };
    const auto partial = [&](const char* function, const Integer& bound) {
        return Written{fmt::format("{}({}, failed)", function, joined_texts(operands, ", ")),
                       bound};
    };
    const std::optional<int> bits = exponent_of_two(term.args().back());
    switch (term.op()) {
        case Op::and_: return {"(" + joined_texts(operands, " && ") + ")", 1};
        case Op::or_: return {"(" + joined_texts(operands, " || ") + ")", 1};
        case Op::not_: return {"(!" + a.text + ")", 1};
        case Op::negate: return {"(-" + a.text + ")", a.bound};
        case Op::if_:
            return {fmt::format("({} ? {} : {})", a.text, operands[1].text, b.text), largest};
        case Op::min: return total("least");
        case Op::max: return total("greatest");
        case Op::abs: return total("magnitude");
        case Op::gcd: return total("common_divisor");
        case Op::bit_length: return total("bit_length");
        case Op::bit_count: return total("bit_count");
        case Op::divide:
            if (bits) return {fmt::format("({} >> {})", a.text, *bits), a.bound};
            return partial("quotient", a.bound);
        case Op::modulo:
            if (bits) return {fmt::format("({} & {}LL)", a.text, (Int{1} << *bits) - 1), b.bound};
            return partial("modulo", b.bound);
        case Op::power: return partial("power", max_value);
        case Op::shift_left: return partial("shifted_left", max_value);
        case Op::shift_right: return partial("shifted_right", a.bound);
        case Op::isqrt: return partial("square_root", Integer(1) << (a.bound.bit_length() + 1) / 2);
        default: return written_infix(term.op(), a, b);
    }
}

}  // namespace

std::string CppTerms::declare(const std::string& name, const Integer& bound) {
    if (!variables_.contains(name)) {
        std::string chosen = identifier_from(name);
        const auto has_it = [&](const auto& other) { return other.second.text == chosen; };
        if (chosen[0] == '_' || chosen[0] <= '9' || std::ranges::any_of(variables_, has_it)) {
            chosen = fmt::format("v{}_{}x", variables_.size(), chosen);
        }
        variables_[name].text = chosen;
    }
    variables_[name].bound = bound;
    return variables_[name].text;
}

Written CppTerms::write(const Term& term) {
    const Integer& number = term.value();
    switch (term.op()) {
        case Op::variable: return variables_.at(term.name());
        case Op::boolean: return {term.is_true() ? "true" : "false", 1};
        case Op::integer:
            if (abs(number) > max_value) return always_failing();
            return {number >= 0 ? number.text() + "LL" : "(" + number.text() + "LL)", abs(number)};
        case Op::item: return item_of_table(term.arg(0), term.arg(1));
        default: break;
    }
    std::vector<Written> operands;
    operands.reserve(term.args().size());
    for (const Term& each : term.args()) operands.push_back(write(each));
    return written_operation(term, operands);
}

Written CppTerms::item_of_table(const Term& table, const Term& index) {
    Integer bound;
    for (const Term& number : table.args()) bound = std::max(bound, abs(number.value()));
    if (bound > max_value) return always_failing();
    const auto place = tables_.insert(table).first;
    const auto number = place - tables_.begin();
    return {fmt::format("table{}[{}]", number, text(index)), bound};
}

std::vector<std::string> CppTerms::tables() const {
    std::vector<std::string> definitions;
    for (const Term& table : tables_) {
        std::vector<std::string> numbers;
        for (const Term& number : table.args()) numbers.push_back(number.value().text());
        definitions.push_back(fmt::format("constexpr Int table{}[] = {{{}}};", definitions.size(),
                                          fmt::join(numbers, ", ")));
    }
    return definitions;
}

}  // namespace grundy::app::dense
