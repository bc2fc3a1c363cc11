#include "base/datum.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace grundy::app {

Datum Datum::word(std::string_view text) {
    const std::wstring letters = code_points(text);
    return word(Items(letters.begin(), letters.end()));
}

Datum Datum::of(const Value& value) {
    if (value.is_small_integer() || value.kind() == Value::Kind::big_integer)
        return Integer::of(value);
    if (value.kind() == Value::Kind::string) return word(value.text());
    if (!value.is_container() || value.kind() == Value::Kind::dict) return {};
    Items items;
    items.reserve(value.items().size());
    for (const Value& item : value.items()) {
        if (items.emplace_back(of(item)).is_absent()) return {};
    }
    return list(std::move(items));
}

Datum::Items& Datum::own_items() {
    std::shared_ptr<Items>& shared = std::get<Sequence>(content_).items;
    if (shared.use_count() > 1) shared = std::make_shared<Items>(*shared);
    return *shared;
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
    if (is_sequence()) return hash_of(items());
    return std::hash<Integer>()(integer());
}

bool operator==(const Datum& a, const Datum& b) {
    if (a.content_.index() != b.content_.index()) return false;
    if (!a.is_sequence()) return a.is_absent() || a.integer() == b.integer();
    return a.is_word() == b.is_word() && (&a.items() == &b.items() || a.items() == b.items());
}

bool operator<(const Datum& a, const Datum& b) {
    if (a.content_.index() != b.content_.index()) return a.content_.index() < b.content_.index();
    if (!a.is_sequence()) return a.is_integer() && a.integer() < b.integer();
    return std::lexicographical_compare(a.items().begin(), a.items().end(), b.items().begin(),
                                        b.items().end());
}

std::size_t hash_of(const Datum::Items& items) {
    std::size_t hash = items.size();
    for (const Datum& value : items) {
        hash = (hash + value.hash()) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

}  // namespace grundy::app
