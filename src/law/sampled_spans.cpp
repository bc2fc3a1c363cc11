#include "law/sampled_spans.hpp"

#include <set>

#include "base/text.hpp"

namespace grundy::app {
namespace {

struct Nesting {
    std::set<std::pair<std::size_t, Value::Kind>> leaves;  ///< by depth
    std::set<wchar_t> letters;
    std::size_t deepest = 0;

    void add(const Value& value, std::size_t depth) {
        deepest = std::max(deepest, depth + (value.is_container() ? 1 : 0));
        if (value.is_container() && value.kind() != Value::Kind::dict) {
            for (const Value& item : value.items()) add(item, depth + 1);
            return;
        }
        leaves.emplace(depth, value.is_integer() ? Value::Kind::integer : value.kind());
        if (value.kind() != Value::Kind::string) return;
        for (const wchar_t letter : code_points(value.text())) letters.insert(letter);
    }
};

}  // namespace

std::optional<Span> span_like(const std::string& name, std::span<const Value> examples) {
    Nesting nesting;
    for (const Value& example : examples) nesting.add(example, 0);
    if (nesting.leaves.empty()) nesting.leaves.emplace(nesting.deepest, Value::Kind::integer);
    const auto [depth, kind] = *nesting.leaves.begin();
    const bool is_word = kind == Value::Kind::string && !nesting.letters.empty();
    if (nesting.leaves.size() > 1 || depth != nesting.deepest || depth + (is_word ? 1 : 0) > 2 ||
        (kind != Value::Kind::integer && !is_word)) {
        return std::nullopt;
    }
    Span span{name};
    span.depth = depth;
    span.letters = utf8(std::wstring(nesting.letters.begin(), nesting.letters.end()));
    return span;
}

std::vector<Span> sampled_spans(const LawQuestion& question) {
    const RulesFile& rules = question.rules();
    if (rules.cpp || !rules.defines("sample")) return {};
    std::vector<std::int64_t> sizes(40);
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = 1 + static_cast<std::int64_t>(i % 8);
    const Value::Items samples =
        python::sampled_values(question.worker(), rules, question.fixed, 0, sizes);
    const std::vector<std::string> typed = question.names();
    std::vector<Span> spans;
    bool is_needed = typed == question.symbolic_parameters();
    for (const std::string& name : samples[0].keys()) {
        const bool is_argument = std::ranges::count(rules.position_names, name) +
                                     std::ranges::count(rules.start_names, name) >
                                 0;
        const bool is_given =
            question.fixed.find(name) != nullptr || std::ranges::count(typed, name) > 0;
        if (is_given || (!is_argument && !rules.is_parameter(name))) continue;
        Value::Items examples;
        for (const Value& sample : samples) {
            if (const Value* const value = sample.find(name)) examples.push_back(*value);
        }
        std::optional<Span> span = span_like(name, examples);
        if (!span) return {};
        spans.push_back(std::move(*span));
        is_needed = is_needed || !rules.is_parameter(name);
    }
    if (!is_needed || std::ranges::all_of(spans, &Span::is_integer)) return {};
    return spans;
}

}  // namespace grundy::app
