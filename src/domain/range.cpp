#include "domain/range.hpp"

#include <algorithm>

namespace grundy::app {
namespace {

template <class Check>
bool all_at_depth(const Datum& value, std::size_t depth, const Check& check) {
    if (depth == 0) return check(value);
    return value.is_list() && std::ranges::all_of(value.items(), [&](const Datum& item) {
               return all_at_depth(item, depth - 1, check);
           });
}

}  // namespace

Shape Shape::of(const Datum& value, std::size_t depth_if_empty) {
    if (!value.is_list()) return {0, value.is_word()};
    const std::size_t rest = std::max<std::size_t>(depth_if_empty, 1) - 1;
    const Shape inner = value.length() > 0 ? of(value.at(0), rest) : Shape{rest, false};
    return {inner.depth + 1, inner.is_text};
}

Range Range::parsed(const Value& row, Names& names) {
    Range range;
    range.slot = names.add(row.at(0).text());
    range.typed = row.at(1).text();
    range.depth = static_cast<std::size_t>(row.at(3).integer());
    if (const std::string& kind = row.at(2).text(); kind == "fixed") {
        range.value = row.at(4);
    } else if (kind == "words") {
        range.kind = Kind::words;
        range.letters = Datum::word(row.at(4).text());
    } else {
        range.kind = Kind::integers;
        range.low = Expression(row.at(4), names);
        if (!row.at(5).is_none()) range.high.emplace(row.at(5), names);
    }
    return range;
}

Range Range::single(Slot slot, Value value) {
    Range range;
    range.slot = slot;
    range.value = std::move(value);
    return range;
}

Range Range::one_to(Slot slot, std::int64_t last) {
    Range range;
    range.slot = slot;
    range.kind = Kind::integers;
    range.low = Expression(1);
    range.high.emplace(last);
    return range;
}

Value Range::row(const Names& names) const {
    if (is_fixed()) return Value::tuple({names[slot], typed, "fixed", depth, value});
    if (of_words()) return Value::tuple({names[slot], typed, "words", depth, letters.text()});
    return Value::tuple(
        {names[slot], typed, "integers", depth, low.text(), high ? Value(high->text()) : Value()});
}

bool Range::has_constant_ends() const {
    return of_integers() && high && low.is_constant() && high->is_constant();
}

Interval Range::ends(const Case& test) const {
    const Integer first = low.at(test);
    return {first, high ? high->at(test) : std::max<Integer>(first, 0) + open_end};
}

bool Range::admits(const Datum& item, const Case& test) const {
    if (of_words()) {
        const auto is_letter = [&](const Datum& letter) {
            return std::ranges::find(letters.items(), letter) != letters.items().end();
        };
        return all_at_depth(item, depth, [&](const Datum& word) {
            return word.is_word() && std::ranges::all_of(word.items(), is_letter);
        });
    }
    const Interval allowed = ends(test);
    return all_at_depth(item, depth, [&](const Datum& number) {
        return number.is_integer() && allowed.low <= number.integer() &&
               (!high || number.integer() <= allowed.high);
    });
}

}  // namespace grundy::app
