#include "term/data_operations.hpp"

#include <map>

namespace grundy::app {
namespace {

using Items = Datum::Items;

constexpr std::int64_t max_items_of_a_list = 50'000'000;

void require_value(bool holds, const char* otherwise) {
    if (!holds) throw Undefined(otherwise);
}

const Items& items_in(const Datum& value) {
    require_value(value.is_sequence(), "a sequence is needed");
    return value.items();
}

bool has_kind(const Datum& value, Datum::Kind kind) {
    return value.is_sequence() && value.kind() == kind;
}

std::size_t place_of(const Datum& sequence, const Datum& index) {
    const std::int64_t size = std::ssize(items_in(sequence));
    const std::int64_t place = integer_in(index).clamped();
    require_value(-size <= place && place < size, "an index is out of range");
    return static_cast<std::size_t>(place < 0 ? place + size : place);
}

/// Where the key is, or would be.
Items::const_iterator entry_of(const Datum& dict, const Datum& key) {
    return std::partition_point(dict.items().begin(), dict.items().end(),
                                [&](const Datum& entry) { return entry.at(0) < key; });
}

const Datum* look_up(const Datum& dict, const Datum& key) {
    const auto entry = entry_of(dict, key);
    return entry != dict.items().end() && entry->at(0) == key ? &entry->at(1) : nullptr;
}

Datum item_of(const Datum& sequence, const Datum& index) {
    if (has_kind(sequence, Datum::Kind::dict)) {
        const Datum* const found = look_up(sequence, index);
        if (found == nullptr) throw Undefined("a key is missing");
        return *found;
    }
    const std::size_t place = place_of(sequence, index);
    return sequence.is_word() ? Datum::word(Items{sequence.items()[place]})
                              : sequence.items()[place];
}

Datum sliced(std::span<const Datum> operands) {
    const std::int64_t size = std::ssize(items_in(operands[0]));
    const std::int64_t given_step = operands[3].is_absent() ? 1 : integer_in(operands[3]).clamped();
    require_value(given_step != 0, "a step of zero");
    const std::int64_t step = std::clamp(given_step, -size - 1, size + 1);
    const std::int64_t lowest = step > 0 ? 0 : -1;
    const auto end = [&](const Datum& given, bool at_front) {
        if (given.is_absent()) return at_front ? lowest : lowest + size;
        const std::int64_t place = integer_in(given).clamped();
        return std::clamp(place < 0 ? place + size : place, lowest, lowest + size);
    };
    const std::int64_t stop = end(operands[2], step < 0);
    Items items;
    for (std::int64_t i = end(operands[1], step > 0); step > 0 ? i < stop : i > stop; i += step) {
        items.push_back(operands[0].at(i));
    }
    return operands[0].with_items(std::move(items));
}

/// As it is stored in `sequence`.
const Datum& as_stored(const Datum& sequence, const Datum& item) {
    return sequence.is_word() && item.is_word() && item.length() == 1 ? item.at(0) : item;
}

bool has_item(const Datum& sequence, const Datum& item) {
    const Items& items = items_in(sequence);
    if (sequence.kind() == Datum::Kind::dict) return look_up(sequence, item) != nullptr;
    if (sequence.kind() == Datum::Kind::set)
        return std::binary_search(items.begin(), items.end(), item);
    return std::ranges::find(items, as_stored(sequence, item)) != items.end();
}

Datum on_sequences(Op op, const Datum& a, const Datum& b) {
    if (op == Op::equal || op == Op::not_equal) return (a == b) == (op == Op::equal) ? 1 : 0;
    if (op == Op::multiply) {
        const Datum& repeated = a.is_integer() ? b : a;
        const Integer& times = integer_in(a.is_integer() ? a : b);
        const Items& once = items_in(repeated);
        require_value(times * std::max<std::int64_t>(std::ssize(once), 1) <= max_items_of_a_list,
                      "a list is too long");
        Items items;
        for (std::int64_t i = 0; i < times && !once.empty(); ++i)
            items.insert(items.end(), once.begin(), once.end());
        return repeated.with_items(std::move(items));
    }
    require_value(a.is_sequence() && b.is_sequence() && a.kind() == b.kind(), "unlike operands");
    require_value(a.is_list() || a.is_word(), "a list or a word is needed");
    switch (op) {
        case Op::less: return a < b ? 1 : 0;
        case Op::greater: return b < a ? 1 : 0;
        case Op::less_equal: return b < a ? 0 : 1;
        case Op::greater_equal: return a < b ? 0 : 1;
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::add: break;
        default: throw Undefined("an integer is needed");
    }
    require_value(a.length() + b.length() <= max_items_of_a_list, "a list is too long");
    Items items = a.items();
    items.insert(items.end(), b.items().begin(), b.items().end());
    return a.with_items(std::move(items));
}

Datum range_of(std::span<const Datum> operands) {
    const Integer low = operands.size() > 1 ? integer_in(operands[0]) : 0;
    const Integer& high = integer_in(operands[operands.size() > 1 ? 1 : 0]);
    const Integer step = operands.size() > 2 ? integer_in(operands[2]) : 1;
    require_value(step != 0 && (high - low) / step <= max_items_of_a_list, "a range is too long");
    Items items;
    for (Integer i = low; step > 0 ? i < high : i > high; i += step) items.emplace_back(i);
    return Datum::list(std::move(items));
}

Datum zipped(std::span<const Datum> operands) {
    Items columns;
    std::int64_t length = max_items_of_a_list;
    for (const Datum& each : operands) {
        length = std::min(length, columns.emplace_back(as_iterated(each)).length());
    }
    Items rows;
    for (std::int64_t i = 0; i < length; ++i) {
        Items row;
        for (const Datum& column : columns) row.push_back(column.at(i));
        rows.push_back(Datum::list(std::move(row)));
    }
    return Datum::list(std::move(rows));
}

Datum counts_of(const Items& items) {
    std::map<Datum, std::size_t> places;
    Items counts;
    for (const Datum& item : items) {
        const auto [entry, is_new] = places.try_emplace(item, counts.size());
        if (is_new) counts.emplace_back(0);
        counts[entry->second] = counts[entry->second].integer() + 1;
    }
    return Datum::list(std::move(counts));
}

Datum runs_of(const Items& items) {
    Items runs;
    for (auto begin = items.begin(); begin != items.end();) {
        const auto end =
            std::find_if(begin, items.end(), [&](const Datum& x) { return x != *begin; });
        runs.push_back(Datum::list({*begin, end - begin}));
        begin = end;
    }
    return Datum::list(std::move(runs));
}

Datum folded_integers(Op op, const Items& items) {
    Integer total;
    for (const Datum& item : items) total = calculate(op, total, integer_in(item));
    return total;
}

void sort_items(Items& items) {
    std::vector<std::int64_t> numbers;
    for (const Datum& item : items) {
        if (!item.is_integer() || !item.integer().is_small()) {
            return std::sort(items.begin(), items.end());
        }
        numbers.push_back(item.integer().clamped());
    }
    std::ranges::sort(numbers);
    std::copy(numbers.begin(), numbers.end(), items.begin());
}

/// `operands[0]` has been made a list of what a loop meets.
Datum over_items(Op op, Datum list, std::span<const Datum> operands) {
    const Items& items = list.items();
    switch (op) {
        case Op::sum: return folded_integers(Op::add, items);
        case Op::xor_of: return folded_integers(Op::bit_xor, items);
        case Op::gcd_of: return folded_integers(Op::gcd, items);
        case Op::any: return std::ranges::any_of(items, is_truthy) ? 1 : 0;
        case Op::all: return std::ranges::all_of(items, is_truthy) ? 1 : 0;
        case Op::first: return items.empty() ? operands[1] : items.front();
        case Op::min_of:
        case Op::max_of:
            require_value(!items.empty() || operands.size() > 1, "an empty sequence");
            if (items.empty()) return operands[1];
            return op == Op::min_of ? *std::min_element(items.begin(), items.end())
                                    : *std::max_element(items.begin(), items.end());
        case Op::counts: return counts_of(items);
        case Op::runs: return runs_of(items);
        case Op::as_list: return list;
        default: break;
    }
    Items& own = list.own_items();
    if (op == Op::enumerate) {
        for (std::int64_t i = 0; Datum & item : own) item = Datum::list({i++, item});
    } else if (op == Op::accumulate) {
        for (Integer total; Datum & item : own) item = (total += integer_in(item));
    } else if (op != Op::reversed) {
        sort_items(own);
    }
    if (op == Op::reversed || op == Op::sorted_descending) std::reverse(own.begin(), own.end());
    if (op != Op::as_set) return list;
    own.erase(std::unique(own.begin(), own.end()), own.end());
    return {std::move(own), Datum::Kind::set};
}

}  // namespace

const Integer& integer_in(const Datum& value) {
    require_value(value.is_integer(), "an integer is needed");
    return value.integer();
}

bool is_truthy(const Datum& value) {
    return value.is_integer() ? value.integer() != 0 : value.is_sequence() && value.length() > 0;
}

Datum as_iterated(const Datum& sequence) {
    if (sequence.is_list()) return sequence;
    Items items = items_in(sequence);
    std::map<Datum, Datum> letters;
    for (Datum& item : items) {
        if (sequence.is_word()) {
            const auto [entry, is_new] = letters.try_emplace(item);
            if (is_new) entry->second = Datum::word(Items{item});
            item = entry->second;
        } else if (sequence.kind() == Datum::Kind::dict) {
            item = Datum(item.at(0));
        }
    }
    return Datum::list(std::move(items));
}

Datum& place_in(Datum& sequence, const Datum& index) {
    if (!has_kind(sequence, Datum::Kind::dict)) {
        require_value(sequence.is_list(), "a list is needed");
        const std::size_t place = place_of(sequence, index);
        return sequence.own_items()[place];
    }
    Items& entries = sequence.own_items();
    auto entry = entries.begin() + (entry_of(sequence, index) - entries.cbegin());
    if (entry == entries.end() || entry->at(0) != index) {
        entry = entries.insert(entry, Datum::list({index, Datum()}));
    }
    return entry->own_items()[1];
}

Datum operate(Op op, std::span<const Datum> operands) {
    if (is_arithmetic(op)) {
        const Datum& a = operands.front();
        const Datum& b = operands.back();
        if (a.is_integer() && b.is_integer()) return calculate(op, a.integer(), b.integer());
        return on_sequences(op, a, b);
    }
    switch (op) {
        case Op::tuple:
        case Op::list: return Datum::list({operands.begin(), operands.end()});
        case Op::dict: {
            Datum dict({}, Datum::Kind::dict);
            for (std::size_t i = 0; i < operands.size(); i += 2) {
                place_in(dict, operands[i]) = operands[i + 1];
            }
            return dict;
        }
        case Op::item: return item_of(operands[0], operands[1]);
        case Op::slice: return sliced(operands);
        case Op::get: {
            require_value(has_kind(operands[0], Datum::Kind::dict), "a dict is needed");
            const Datum* const found = look_up(operands[0], operands[1]);
            return found != nullptr ? *found : operands[2];
        }
        case Op::in:
        case Op::not_in: return has_item(operands[1], operands[0]) == (op == Op::in) ? 1 : 0;
        case Op::length: return std::ssize(items_in(operands[0]));
        case Op::count:
            return std::ranges::count(items_in(operands[0]), as_stored(operands[0], operands[1]));
        case Op::index_of: {
            const Items& items = items_in(operands[0]);
            const auto found = std::ranges::find(items, as_stored(operands[0], operands[1]));
            require_value(found != items.end(), "an item is missing");
            return found - items.begin();
        }
        case Op::code:
            require_value(operands[0].is_word() && operands[0].length() == 1, "a letter is needed");
            return operands[0].at(0);
        case Op::range: return range_of(operands);
        case Op::zip: return zipped(operands);
        default: return over_items(op, as_iterated(operands[0]), operands);
    }
}

}  // namespace grundy::app
