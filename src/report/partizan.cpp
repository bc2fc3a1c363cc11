#include "report/partizan.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grundy::app {
namespace {

std::string_view outcome_in_words(OutcomeClass outcome) {
    switch (outcome) {
        case OutcomeClass::left: return "Left wins, whoever starts";
        case OutcomeClass::right: return "Right wins, whoever starts";
        case OutcomeClass::next: return "whoever starts wins";
        default: return "whoever starts loses";
    }
}

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

Value value_json(const ValueSummary& summary) {
    Value json = Value::dict();
    if (summary.canonical) json.set("canonical", *summary.canonical);
    json.set("outcome", to_string(summary.outcome));
    if (summary.thermograph) {
        json.set("temperature", to_string(summary.temperature));
        json.set("mean", to_string(summary.mean));
    }
    json.set("left_stop", to_string(summary.left_stop));
    json.set("right_stop", to_string(summary.right_stop));
    json.set("birthday", std::to_string(summary.birthday));
    if (summary.atomic_weight) json.set("atomic_weight", *summary.atomic_weight);
    return json;
}

std::string value_text(const ValueSummary& summary) {
    std::string text = summary.canonical.value_or("(too large to write)") + "\n";
    const Value json = value_json(summary);
    for (std::size_t i = 0; i < json.items().size(); i += 2) {
        std::string name = json.at(i).text();
        if (name == "canonical") continue;
        std::ranges::replace(name, '_', ' ');
        text += fmt::format("  {:<14} {}", name, json.at(i + 1).text());
        text +=
            name == "outcome" ? fmt::format(" ({})\n", outcome_in_words(summary.outcome)) : "\n";
    }
    return text;
}

std::string_view relation_symbol(std::partial_ordering order) {
    if (order == std::partial_ordering::unordered) return "||";
    if (std::is_eq(order)) return "=";
    return std::is_lt(order) ? "<" : ">";
}

std::string with_caret(const NotationError& error, std::string_view text) {
    // All before the fault was understood, so it is ASCII: one column for each byte.
    constexpr std::size_t context = 50;
    const std::size_t begin = error.offset() - std::min(error.offset(), context);
    std::size_t end = std::min(text.size(), error.offset() + context / 2);
    while (end < text.size() && end > begin && continues_a_character(text[end])) --end;
    const std::string lead = begin > 0 ? "..." : "";
    std::string shown(text.substr(begin, end - begin));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return fmt::format("{}\n  {}{}{}\n  {:>{}}", error.what(), lead, shown,
                       end < text.size() ? "..." : "", '^',
                       lead.size() + error.offset() - begin + 1);
}

}  // namespace grundy::app
