#include "domain/neighbours.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace grundy::app {
namespace {

constexpr std::int64_t max_items_one_by_one = 200;
constexpr std::size_t max_cuts_of_a_size = 32;

std::vector<Integer> halves(Integer number) {
    std::vector<Integer> found;
    for (; number > 0; number = number == 3 ? 2 : number / 2) found.push_back(number);
    return found;
}

Case within_ends(const TestSpace& space, Case test) {
    for (const Slot slot : space.numbers()) {
        if (space.is_length(slot)) continue;
        test[slot] = space.range(slot).ends(test).nearest(test[slot].integer());
    }
    return test;
}

/// `value` without the items that stand for those from `at` on, in a list of `old_length`.
Datum cut_to(Datum value, std::span<const std::int64_t> lengths, std::int64_t at,
             std::int64_t old_length) {
    const std::int64_t keep = std::max<std::int64_t>(lengths[0], 0);
    if (const std::int64_t size = value.length(); keep < size) {
        const bool is_multiple = old_length > 0 && size >= old_length;
        const std::int64_t begin = is_multiple ? at * (size / old_length) : at + size - old_length;
        value = value.without(std::clamp<std::int64_t>(begin, 0, keep), size - keep);
    }
    if (lengths.size() == 1) return value;
    Datum::Items rows = value.items();
    for (Datum& row : rows) row = cut_to(row, lengths.subspan(1), at, old_length);
    return value.with_items(std::move(rows));
}

Generator<Case> shorter_tests(const TestSpace& space, const Case& test, Slot slot) {
    const std::int64_t length = test[slot].integer().clamped();
    for (const Integer& half : halves(length - space.range(slot).ends(test).low)) {
        const std::int64_t cut = half.clamped();
        std::vector<std::int64_t> places(1, length - cut);
        for (std::int64_t at = 0; at < length - cut && places.size() < max_cuts_of_a_size;
             at += cut) {
            places.push_back(at);
        }
        for (const std::int64_t at : places) {
            Case shorter = with_value(test, slot, length - cut);
            for (const InputField& field : space.format().fields) {
                if (field.lengths.empty()) continue;
                shorter[field.slot] =
                    cut_to(test[field.slot], space.lengths_of(field.slot, shorter), at, length);
            }
            co_yield within_ends(space, std::move(shorter));
        }
    }
}

Datum halved(const Datum& value, const Integer& origin) {
    if (value.is_integer()) {
        const Integer distance = abs(value.integer() - origin) / 2;
        return value.integer() > origin ? origin + distance : origin - distance;
    }
    Datum::Items items = value.items();
    for (Datum& item : items) item = halved(item, origin);
    return Datum::list(std::move(items));
}

/// Numbers nearer to the origin, among them those that keep the remainder by another name.
Datum::Items lowered_numbers(const Integer& value, const Integer& origin, const Case& test) {
    const Integer distance = abs(value - origin);
    std::set<Integer, std::greater<>> steps;
    for (std::int64_t near = 0; near < 12 && near < distance; ++near) {
        if (near < 4) steps.insert(distance - near);
        if (near >= 2) steps.insert(near);
    }
    for (const Integer& half : halves(distance / 2)) steps.insert(half);
    for (const Datum& other : test) {
        if (!other.is_integer()) continue;
        for (const Integer& modulus : {abs(other.integer()), abs(other.integer()) + 1}) {
            if (modulus > 1 && modulus <= distance) {
                steps.insert({distance / modulus * modulus, modulus});
            }
        }
    }
    Datum::Items found;
    for (const Integer& step : steps)
        found.emplace_back(value > origin ? value - step : value + step);
    return found;
}

Generator<Datum> lowered(Datum value, const Range& range, const Case& test) {
    if (value.is_integer()) {
        const Datum::Items lower =
            lowered_numbers(value.integer(), range.ends(test).origin(), test);
        for (const Datum& each : lower) co_yield each;
        co_return;
    }
    for (std::int64_t at = 0; at < value.length(); ++at) {
        if (value.is_list()) {
            for (Datum& lower : lowered(value.at(at), range, test)) {
                co_yield value.with_item(at, std::move(lower));
            }
            continue;
        }
        for (std::int64_t i = 0; i < 3 && range.letters.at(i) != value.at(at); ++i) {
            co_yield value.with_item(at, range.letters.at(i));
        }
    }
}

/// A loss often stays one only if several items of a list fall together.
Datum::Items lowered_together(const Datum& list, const Range& range, const Case& test) {
    std::map<Integer, int> counts;
    for (const Datum& item : list.items()) ++counts[item.integer()];
    const Integer& least = counts.begin()->first;
    Datum::Items found;
    const auto add = [&](const auto& change) {
        Datum::Items items;
        for (const Datum& item : list.items()) items.emplace_back(change(item.integer()));
        if (items != list.items()) found.push_back(Datum::list(std::move(items)));
    };
    add([&](const Integer& /*item*/) { return least; });
    for (int bit = least >= 0 ? counts.rbegin()->first.bit_length() : 0; bit-- > 0;) {
        const Integer power = Integer(1) << bit;
        add([&](const Integer& item) { return item - (item >> bit) % 2 * power; });
        if (least >= power) add([&](const Integer& item) { return item - power; });
    }
    for (const auto& entry : counts) {
        if (entry.second == 1) continue;
        for (const Datum& lower : lowered_numbers(entry.first, range.ends(test).origin(), test)) {
            add([&](const Integer& item) { return item == entry.first ? lower.integer() : item; });
        }
    }
    return found;
}

/// `others` are numbers of the test, by which a remainder may decide the game.
Datum changed(const Datum& value, const Range& range, const Case& test,
              std::vector<Integer>& others, Random& random) {
    if (value.is_sequence()) {
        if (value.length() == 0) return value;
        const std::int64_t at = random.below(value.length());
        if (value.is_word()) return value.with_item(at, random.choice(range.letters.items()));
        const bool is_flat = value.at(at).is_integer();
        if (is_flat && random.chance(0.5)) {
            const std::int64_t step = random.choice({1, 1, 2});
            Integer balance = value.at(at).integer();
            for (std::int64_t i = at % step; i < value.length(); i += step) {
                balance = balance ^ value.at(i).integer();
            }
            return value.with_item(at, balance);
        }
        if (is_flat) others.push_back(random.choice(value.items()).integer());
        return value.with_item(at, changed(value.at(at), range, test, others, random));
    }
    const Integer& number = value.integer();
    const Interval ends = range.ends(test);
    const Integer other = others.empty() ? random.between(2, 9) : random.choice(others);
    const Integer second = others.empty() ? 2 : random.choice(others);
    Integer modulus = abs(other + random.choice<Integer>({0, 1, 1, second}));
    if (modulus == 0) modulus = 2;
    const Integer multiple = number - number % modulus + random.below(2);
    Integer guess = random.choice({number + random.between(-4, 4), other, multiple, multiple});
    if (ends.contains(guess)) return guess;
    return random.uniform(ends.low, ends.nearest(abs(number)));
}

}  // namespace

Generator<Case> simpler_tests(const TestSpace& space, Case test) {
    for (const Slot slot : space.numbers()) {
        if (!space.is_length(slot)) continue;
        for (Case& shorter : shorter_tests(space, test, slot)) co_yield std::move(shorter);
    }
    for (const Slot slot : space.free_words()) {
        const Datum& word = test[slot];
        for (std::int64_t at = 0; word.is_word() && word.length() > 1 && at < word.length(); ++at) {
            co_yield with_value(test, slot, word.without(at, 1));
        }
    }
    const std::vector<Slot> slots = space.changeable(test);
    Case half = test;
    for (const Slot slot : slots) {
        const Range& range = space.range(slot);
        if (range.of_integers()) half[slot] = halved(test[slot], range.ends(test).origin());
    }
    if (half != test) co_yield within_ends(space, half);
    for (const Slot slot : slots) {
        if (test[slot].is_list() && half[slot] != test[slot]) {
            co_yield with_value(test, slot, half[slot]);
        }
        if (weight(test[slot]) > max_items_one_by_one) continue;
        for (Datum& lower : lowered(test[slot], space.range(slot), test)) {
            co_yield within_ends(space, with_value(test, slot, std::move(lower)));
        }
    }
    if (weight(test) > max_items_one_by_one) co_return;
    for (const Slot slot : slots) {
        const Range& range = space.range(slot);
        if (!range.of_integers() || range.depth != 1) continue;
        const Datum::Items lower = lowered_together(test[slot], range, test);
        for (const Datum& list : lower) co_yield with_value(test, slot, list);
    }
}

std::optional<Case> random_neighbour(const TestSpace& space, const Case& test, Random& random) {
    const std::vector<Slot> slots = space.changeable(test);
    if (slots.empty()) return std::nullopt;
    const Slot slot = random.choice(slots);
    std::vector<Integer> others;
    for (Slot other = 0; other < test.size(); ++other) {
        if (other != slot && test[other].is_integer()) others.push_back(test[other].integer());
    }
    return with_value(test, slot, changed(test[slot], space.range(slot), test, others, random));
}

}  // namespace grundy::app
