#include "domain/datum.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/text.hpp"

namespace grundy::app {
namespace {

Integer sum_of_magnitudes(const Datum::Items& items) {
    Integer sum;
    for (const Datum& item : items) {
        if (item.is_integer()) sum = sum + abs(item.integer());
        if (item.is_sequence()) sum = sum + sum_of_magnitudes(item.items());
    }
    return sum;
}

}  // namespace

Datum Datum::word(std::string_view text) {
    const std::wstring letters = code_points(text);
    return word(Items(letters.begin(), letters.end()));
}

Datum Datum::of(const Value& value) {
    using Kind = Value::Kind;
    if (value.is_small_integer() || value.kind() == Kind::big_integer) return Integer::of(value);
    if (value.kind() == Kind::string) return word(value.text());
    if (!value.is_container() || value.kind() == Kind::dict) return {};
    Items items;
    items.reserve(value.items().size());
    for (const Value& item : value.items()) {
        if (items.emplace_back(of(item)).is_absent()) return {};
    }
    return list(std::move(items));
}

Datum Datum::with_item(std::int64_t index, Datum item) const {
    Items changed = items();
    changed.at(static_cast<std::size_t>(index)) = std::move(item);
    return with_items(std::move(changed));
}

Datum Datum::without(std::int64_t begin, std::int64_t count) const {
    Items kept = items();
    kept.erase(kept.begin() + begin, kept.begin() + begin + count);
    return with_items(std::move(kept));
}

std::string Datum::text() const {
    if (is_integer()) return integer().text();
    std::wstring letters;
    for (const Datum& letter : items()) letters += static_cast<wchar_t>(letter.integer().clamped());
    return utf8(letters);
}

Value Datum::value() const {
    if (is_absent()) return {};
    if (is_integer()) return integer().value();
    if (is_word()) return text();
    Value::Items values;
    values.reserve(items().size());
    for (const Datum& item : items()) values.push_back(item.value());
    return Value::tuple(std::move(values));
}

std::size_t Datum::hash() const {
    if (is_absent()) return 0;
    if (is_sequence()) return CaseHash()(items());
    if (!integer().is_small()) return std::hash<std::string>()(integer().text());
    return static_cast<std::size_t>(integer().clamped());
}

bool operator==(const Datum& a, const Datum& b) {
    if (a.content_.index() != b.content_.index()) return false;
    if (!a.is_sequence()) return a.is_absent() || a.integer() == b.integer();
    return a.is_word() == b.is_word() && (&a.items() == &b.items() || a.items() == b.items());
}

Slot Names::add(std::string_view name) {
    if (const auto slot = find(name)) return *slot;
    names_.emplace_back(name);
    return names_.size() - 1;
}

std::optional<Slot> Names::find(std::string_view name) const {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) return std::nullopt;
    return static_cast<Slot>(found - names_.begin());
}

std::size_t CaseHash::operator()(const Case& test) const {
    std::size_t hash = test.size();
    for (const Datum& value : test) {
        hash = (hash + value.hash()) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

Case with_value(Case test, Slot slot, Datum value) {
    test.at(slot) = std::move(value);
    return test;
}

std::int64_t weight(const Datum& value) {
    if (!value.is_sequence()) return value.is_integer() ? 1 : 0;
    return value.length() == 0 ? 0 : value.length() * weight(value.at(0));
}

std::int64_t weight(const Case& test) {
    std::int64_t sum = 0;
    for (const Datum& value : test) sum += weight(value);
    return std::max<std::int64_t>(sum, 1);
}

void sort_by_size(std::vector<Case>& tests) {
    std::vector<std::tuple<std::int64_t, std::int64_t, std::size_t>> keys;
    keys.reserve(tests.size());
    for (const Case& test : tests) {
        keys.emplace_back(weight(test), sum_of_magnitudes(test).clamped(), keys.size());
    }
    std::sort(keys.begin(), keys.end());
    std::vector<Case> sorted;
    sorted.reserve(tests.size());
    for (const auto& key : keys) sorted.push_back(std::move(tests[std::get<2>(key)]));
    tests = std::move(sorted);
}

std::vector<Case> distinct(std::vector<Case> tests) {
    std::unordered_set<Case, CaseHash> seen;
    std::erase_if(tests, [&](const Case& test) { return !seen.insert(test).second; });
    return tests;
}

}  // namespace grundy::app
