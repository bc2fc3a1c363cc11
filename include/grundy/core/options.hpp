// The options of a position, packed into 32-bit words so that listing them allocates nothing.
//
// A plain option is one word: the id of the position that it leaves. Any other is
//
//     1 | again | has points | 29 bits: how many parts      the header
//     low half, high half                                   only if it has points
//     id, id, ...                                           the parts
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace grundy::detail {

/// Positions are numbered from 0 in the order in which they are met.
using PositionId = std::uint32_t;
using OptionWords = std::vector<std::uint32_t>;

inline constexpr std::uint32_t compound_bit = 1U << 31;
inline constexpr std::uint32_t again_bit = 1U << 30;
inline constexpr std::uint32_t points_bit = 1U << 29;
inline constexpr std::uint32_t part_count_mask = points_bit - 1;
/// Ids stay below this.
inline constexpr std::size_t max_positions = compound_bit - 1;

struct Option {
    std::span<const PositionId> parts;
    bool again = false;
    std::int64_t points = 0;
};

inline void append_option(OptionWords& words, const Option& option) {
    if (option.parts.size() != 1 || option.again || option.points != 0) {
        words.push_back(compound_bit | (option.again ? again_bit : 0) |
                        (option.points != 0 ? points_bit : 0) |
                        static_cast<std::uint32_t>(option.parts.size()));
    }
    if (option.points != 0) {
        const auto bits = static_cast<std::uint64_t>(option.points);
        words.push_back(static_cast<std::uint32_t>(bits));
        words.push_back(static_cast<std::uint32_t>(bits >> 32));
    }
    words.insert(words.end(), option.parts.begin(), option.parts.end());
}

/// The option that begins at `at`, which moves past it.
inline Option read_option(const std::uint32_t*& at) {
    const std::uint32_t header = *at++;
    if ((header & compound_bit) == 0) return {{at - 1, 1}};
    Option option;
    option.again = (header & again_bit) != 0;
    if ((header & points_bit) != 0) {
        option.points = static_cast<std::int64_t>(at[0] | std::uint64_t{at[1]} << 32);
        at += 2;
    }
    option.parts = {at, header & part_count_mask};
    at += option.parts.size();
    return option;
}

template <class Visit>
void for_each_packed(std::span<const std::uint32_t> words, Visit&& visit) {
    const std::uint32_t* const end = words.data() + words.size();
    for (const std::uint32_t* at = words.data(); at != end;) visit(read_option(at));
}

}  // namespace grundy::detail
