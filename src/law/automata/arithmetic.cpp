#include "law/automata/arithmetic.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::app::automata::arithmetic {
namespace {

constexpr std::int64_t small_constant = 16;
/// Keeps running totals far within 64 bits.
constexpr std::int64_t max_coefficient = std::int64_t{1} << 40;
constexpr const char* constant_track = "#constant";

/// A running total, until it is sure to end above the constant, or below it.
struct Reading {
    enum class Side : std::uint8_t { open, above, below };
    Side side = Side::open;
    std::int64_t value = 0, lower = 0;

    bool operator==(const Reading&) const = default;
};

struct ReadingHash {
    std::size_t operator()(const Reading& reading) const {
        return static_cast<std::size_t>(reading.value) * 0x9e3779b1U +
               static_cast<std::size_t>(reading.lower) * 0x85ebca6bU +
               static_cast<std::size_t>(reading.side);
    }
};

/// Right on proper spellings only.
Dfa linear_dfa(Numeration numeration, const std::vector<std::int64_t>& factors,
               std::int64_t constant, bool or_less) {
    std::int64_t push = 0;
    std::int64_t pull = 0;
    std::vector<std::int64_t> sums(letter_count(numeration.radix(), factors.size()));
    for (std::size_t place = 0; place < factors.size(); ++place) {
        (factors[place] > 0 ? push : pull) += std::abs(factors[place]);
        for (Letter letter = 0; letter < sums.size(); ++letter) {
            sums[letter] += factors[place] * digit_of(letter, numeration.radix(), place);
        }
    }
    // Letters of the same sum act alike, so the automaton is first made over the sums.
    const OrderedSet<std::int64_t> distinct(sums.begin(), sums.end());
    const auto step = [&](const Reading& reading, Letter letter) -> Reading {
        if (reading.side != Reading::Side::open) return reading;
        const Total total =
            numeration.extend({reading.value, reading.lower}, distinct.values_container()[letter]);
        if (numeration.stays_above(total, pull, constant)) return {Reading::Side::above};
        if (numeration.stays_above({-total.value, -total.lower}, push, -constant)) {
            return {Reading::Side::below};
        }
        return {Reading::Side::open, total.value, total.lower};
    };
    const auto accepts = [&](const Reading& reading) {
        if (reading.side != Reading::Side::open) {
            return or_less && reading.side == Reading::Side::below;
        }
        return or_less ? reading.value <= constant : reading.value == constant;
    };
    Word reads;
    reads.reserve(sums.size());
    for (const std::int64_t sum : sums) {
        reads.push_back(static_cast<Letter>(distinct.find(sum) - distinct.begin()));
    }
    return relabel(explore<Reading, ReadingHash>({}, distinct.size(), step, accepts), reads);
}

Relation linear_relation(Numeration numeration, Coefficients used, const Integer& constant,
                         bool or_less) {
    std::erase_if(used, [](const auto& entry) { return entry.second == 0; });
    if (used.empty()) {
        const bool is_true = or_less ? constant >= 0 : constant == 0;
        return is_true ? everything(numeration) : nothing(numeration);
    }
    if (abs(constant) > small_constant) {
        // On a track of its own a constant costs states for its digits, not for its size.
        used[constant_track] = constant > 0 ? -1 : 1;
        const Relation pinned = exactly(numeration, constant_track, abs(constant));
        return (linear_relation(numeration, used, 0, or_less) & pinned).exists(constant_track);
    }
    Tracks tracks;
    std::vector<std::int64_t> factors;
    for (const auto& [track, factor] : used) {
        if (abs(factor) > max_coefficient) throw TooLarge("a factor is too large for automata");
        tracks.push_back(track);
        factors.push_back(factor.clamped());
    }
    Dfa dfa = linear_dfa(numeration, factors, constant.clamped(), or_less);
    return Relation(numeration, std::move(tracks), std::move(dfa)).proper();
}

}  // namespace

Relation equal(Numeration numeration, const Coefficients& coefficients, const Integer& constant) {
    return linear_relation(numeration, coefficients, constant, false);
}

Relation at_most(Numeration numeration, const Coefficients& coefficients, const Integer& constant) {
    return linear_relation(numeration, coefficients, constant, true);
}

Relation exactly(Numeration numeration, const std::string& track, const Integer& number) {
    if (number < 0) return nothing(numeration);
    check_size(static_cast<std::size_t>(number.bit_length()), numeration.radix());
    const Digits word = numeration.digits(number, numeration.length(number));
    // The state is how many of its digits have been read, or -1.
    const auto step = [&](std::int64_t read, Digit digit) -> std::int64_t {
        if (0 <= read && read < std::ssize(word) && digit == word[read]) return read + 1;
        return read == 0 && digit == 0 ? 0 : -1;
    };
    const auto is_whole = [&](std::int64_t read) { return read == std::ssize(word); };
    return from_digits(numeration, {track},
                       explore<std::int64_t>(0, numeration.radix(), step, is_whole));
}

Relation bitwise(const std::array<Digit, 4>& table, const std::string& left,
                 const std::string& right, const std::string& result) {
    const auto step = [&](bool agreed, Letter letter) {
        return agreed && table.at(letter % 4) == letter / 4;
    };
    return from_digits(binary, {left, right, result}, explore<int>(1, 8, step, std::identity()));
}

Relation place_value(Numeration numeration, const std::string& track) {
    const auto step = [](Digit sum, Digit digit) { return std::min<Digit>(sum + digit, 2); };
    const auto is_one = [](Digit sum) { return sum == 1; };
    return from_digits(numeration, {track}, explore<Digit>(0, numeration.radix(), step, is_one));
}

Relation lowest_place(Numeration numeration, const std::string& number, const std::string& weight) {
    enum class Place : std::uint8_t { in_zeros, above, below, dead };
    const Digit radix = numeration.radix();
    const auto step = [&](Place place, Letter letter) {
        const Digit digit = letter % radix;
        const Digit mark = letter / radix;
        const bool unmarked = place == Place::in_zeros || place == Place::above;
        if (unmarked && mark == 0) return digit != 0 ? Place::above : place;
        if (unmarked && mark == 1 && digit != 0) return Place::below;
        return place == Place::below && letter == 0 ? Place::below : Place::dead;
    };
    const auto accepts = [](Place last) { return last == Place::in_zeros || last == Place::below; };
    return from_digits(numeration, {number, weight},
                       explore(Place::in_zeros, letter_count(radix, 2), step, accepts));
}

Relation counting(const std::string& track, bool ones_only, const Integer& limit,
                  std::int64_t period, const std::function<bool(std::int64_t)>& accepts) {
    const auto step = [&](std::int64_t count, Digit digit) {
        if (digit == 0 && (ones_only || count == 0)) return count;
        return count + 1 < limit + period ? count + 1 : limit.clamped();
    };
    return from_digits(binary, {track}, explore<std::int64_t>(0, 2, step, accepts));
}

std::optional<Integer> largest(const Relation& numbers) {
    if (numbers.is_empty()) return -1;
    if (numbers.tracks().empty()) return std::nullopt;
    if (numbers.tracks().size() > 1) throw std::logic_error("only one track has a largest number");
    const std::string& track = numbers.tracks().front();
    const Relation below = at_most(numbers.numeration(), {{"#below", 1}, {track, -1}}, 0);
    const std::optional<Bindings> beyond = (~(numbers & below).exists(track)).example();
    if (!beyond) return std::nullopt;
    return beyond->at("#below") - 1;
}

}  // namespace grundy::app::automata::arithmetic
