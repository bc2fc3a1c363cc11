#include "domain/test_space.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace grundy::app {
namespace {

constexpr int max_corners = 64;

bool has_lengths_of(const Datum& value, std::span<const std::int64_t> lengths) {
    if (!value.is_sequence() || value.length() != lengths[0]) return false;
    return lengths.size() == 1 || std::ranges::all_of(value.items(), [&](const Datum& item) {
               return has_lengths_of(item, lengths.subspan(1));
           });
}

bool is_in_an_end(Slot slot, const std::vector<Range>& ranges) {
    return std::ranges::any_of(ranges, [&](const Range& range) {
        return std::ranges::count(range.low.names(), slot) > 0 ||
               (range.high && std::ranges::count(range.high->names(), slot) > 0);
    });
}

/// Which of `count` names are at their low ends: none, all, and then ever more of them.
Generator<std::vector<char>> low_ends(std::size_t count) {
    std::vector<char> lows(count, 0);
    co_yield lows;
    lows.assign(count, 1);
    co_yield lows;
    for (std::size_t size = 1; size < count; ++size) {
        lows.assign(size, 1);
        lows.resize(count, 0);
        for (bool more = true; more; more = std::prev_permutation(lows.begin(), lows.end())) {
            co_yield lows;
        }
    }
}

/// Fills the lists of one name, row by row.
struct SequenceBuilder {
    std::optional<Datum> build(std::size_t level) const {
        const bool is_word = range.of_words() && level == range.depth;
        const std::int64_t length = level < lengths.size()
                                        ? lengths[level]
                                        : pick(word_length_slot, {1, max_word_length}).clamped();
        const bool is_last = is_word || (range.of_integers() && level + 1 == range.depth);
        if (length < 0 || (is_last && length > 0 && ends.low > ends.high)) return std::nullopt;
        Datum::Items items;
        items.reserve(static_cast<std::size_t>(length));
        while (std::ssize(items) < length) {
            if (is_word) {
                items.push_back(range.letters.at(pick(range.slot, ends).clamped()));
            } else if (is_last) {
                items.emplace_back(pick(range.slot, ends));
            } else if (std::optional<Datum> row = build(level + 1)) {
                items.push_back(std::move(*row));
            } else {
                return std::nullopt;
            }
        }
        return is_word ? Datum::word(std::move(items)) : Datum::list(std::move(items));
    }

    const Range& range;
    const Pick& pick;
    std::vector<std::int64_t> lengths;
    Interval ends;
    Slot word_length_slot;
    std::int64_t max_word_length;
};

}  // namespace

TestSpace::TestSpace(Names names, InputFormat format, std::vector<Range> ranges,
                     std::int64_t max_word_length)
    : names_(std::move(names)),
      format_(std::move(format)),
      ranges_(std::move(ranges)),
      max_word_length_(max_word_length),
      range_index_(names_.size()),
      roles_(names_.size() + 1),
      fixed_(names_.size()) {
    for (Slot slot = 0; slot < names_.size(); ++slot) {
        const InputField* field = format_.field(slot);
        roles_[slot].length = format_.is_length(slot);
        has_lengths_ |= roles_[slot].length;
        has_lists_ |= field != nullptr && !field->lengths.empty();
    }
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const Range& each = ranges_[i];
        range_index_[each.slot] = i;
        if (each.is_fixed()) {
            // A list that only the rules read, such as a graph, must not weigh on every test.
            const Datum value = Datum::of(each.value);
            if (value.is_integer() || format_.field(each.slot) != nullptr ||
                roles_[each.slot].length || is_in_an_end(each.slot, ranges_)) {
                fixed_[each.slot] = value;
            }
            continue;
        }
        Roles& roles = roles_[each.slot];
        roles.number = each.is_number();
        roles.sequence = !roles.number;
        roles.word = each.of_words();
        (roles.number ? numbers_ : sequences_).push_back(each.slot);
        const InputField* field = format_.field(each.slot);
        if (roles.word && (field != nullptr ? field->lengths.size() : 0) == each.depth) {
            free_words_.push_back(each.slot);
        }
    }
}

std::vector<std::int64_t> TestSpace::lengths_of(Slot slot, const Case& test) const {
    std::vector<std::int64_t> lengths;
    if (const InputField* field = format_.field(slot)) {
        for (const ListLength& length : field->lengths) {
            lengths.push_back(length.expression.at(test).clamped());
        }
    }
    return lengths;
}

std::vector<Slot> TestSpace::changeable(const Case& test) const {
    std::vector<Slot> slots;
    for (const Range& each : ranges_) {
        const Datum& value = test[each.slot];
        if (!each.is_fixed() && !is_length(each.slot) &&
            (value.is_integer() || value.length() > 0)) {
            slots.push_back(each.slot);
        }
    }
    return slots;
}

bool TestSpace::admits(const Case& test) const {
    const auto is_within = [&](const Range& each) {
        const Datum& value = test[each.slot];
        return each.is_fixed() ? value == fixed_[each.slot] : each.admits(value, test);
    };
    const auto fits = [&](const InputField& field) {
        const Datum& value = test[field.slot];
        if (field.lengths.empty()) return value.is_integer() || value.is_word();
        return has_lengths_of(value, lengths_of(field.slot, test));
    };
    return std::ranges::all_of(ranges_, is_within) && std::ranges::all_of(format_.fields, fits);
}

std::optional<Case> TestSpace::build(const Pick& pick, const Case& given) const {
    Case test = fixed_;
    for (Slot slot = 0; slot < given.size(); ++slot) {
        if (!given[slot].is_absent()) test[slot] = given[slot];
    }
    for (const Slot slot : numbers_) {
        if (!test[slot].is_absent()) continue;
        const Interval ends = range(slot).ends(test);
        if (ends.low > ends.high) return std::nullopt;
        test[slot] = pick(slot, ends);
    }
    for (const Slot slot : sequences_) {
        if (!test[slot].is_absent()) continue;
        std::optional<Datum> value = build_sequence(range(slot), test, pick);
        if (!value) return std::nullopt;
        test[slot] = std::move(*value);
    }
    return test;
}

std::optional<Datum> TestSpace::build_sequence(const Range& range, const Case& test,
                                               const Pick& pick) const {
    const SequenceBuilder builder{
        range,
        pick,
        lengths_of(range.slot, test),
        range.of_words() ? Interval{0, range.letters.length() - 1} : range.ends(test),
        word_length_slot(),
        max_word_length_};
    Integer items = 1;
    for (const std::int64_t length : builder.lengths) {
        items = items * std::max<std::int64_t>(length, 0);
        if (items > max_items) {
            throw BadInput(fmt::format("{} would have more than {} items; narrow its length",
                                       names_[range.slot], with_commas(max_items)));
        }
    }
    return builder.build(0);
}

Pick TestSpace::picker(Random& random, Scale scale) const {
    return [this, &random, scale = std::move(scale),
            reaches = std::vector<std::optional<Integer>>(roles_.size())](
               Slot slot, const Interval& ends) mutable -> Integer {
        std::optional<Integer>& known = reaches[slot];
        if (!known) {
            Integer reach =
                is_length(slot) || slot == word_length_slot() ? scale.length : scale.number;
            if (roles_[slot].word) {
                reach = 1 << 20;
            } else if (reach > 8 && random.chance(0.5)) {
                reach = std::min(reach, ends.high - ends.low);
                if (reach > (is_number(slot) ? 8 : 0)) {
                    reach = reach >> random.below(reach.bit_length());
                }
            }
            known = std::move(reach);
        }
        const Integer middle = ends.origin();
        const Interval near{std::max(ends.low, middle - *known),
                            std::min(ends.high, middle + *known)};
        if (is_number(slot) && near.high - near.low > 1 << 29 && random.chance(0.15)) {
            const Integer power = Integer(1) << random.below(std::max(near.high.bit_length(), 1));
            return near.nearest(
                random.choice({power + random.between(-1, 1), near.high - random.below(3)}));
        }
        return random.uniform(near.low, near.high);
    };
}

Generator<Case> TestSpace::corners(Case given) const {
    std::vector<Slot> slots = numbers_;
    slots.insert(slots.end(), sequences_.begin(), sequences_.end());
    if (!free_words_.empty()) slots.push_back(word_length_slot());
    std::vector<char> is_low(roles_.size());
    const Pick pick = [&is_low](Slot slot, const Interval& ends) {
        return is_low[slot] != 0 ? ends.low : ends.high;
    };
    int count = 0;
    for (const std::vector<char>& lows : low_ends(slots.size())) {
        if (++count > max_corners) break;
        for (std::size_t i = 0; i < slots.size(); ++i) is_low[slots[i]] = lows[i];
        std::optional<Case> test = build(pick, given);
        if (test) co_yield std::move(*test);
    }
}

std::vector<Case> TestSpace::corners_of_numbers() const {
    Case empty(names_.size());
    for (const Slot slot : sequences_) empty[slot] = Datum::list({});
    std::vector<Case> found;
    for (Case& corner : corners(empty)) found.push_back(without_sequences(std::move(corner)));
    return distinct(std::move(found));
}

Case TestSpace::without_sequences(Case test) const {
    for (const Slot slot : sequences_) test[slot] = {};
    return test;
}

Scale TestSpace::widest() const {
    Scale scale{1, free_words_.empty() ? 1 : max_word_length_};
    for (const Case& corner : corners_of_numbers()) {
        for (const Range& each : ranges_) {
            if (!each.of_integers()) continue;
            const Interval ends = each.ends(corner);
            Integer& reach = is_length(each.slot) ? scale.length : scale.number;
            reach = std::max(reach, ends.high - ends.low);
        }
    }
    return scale;
}

}  // namespace grundy::app
