// A stable sort by integer keys, least significant digit first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace grundy::problems::detail {

/// Sorts `items` stably by `key(item)`, an integer of up to 64 bits. Time O(n) for each 11 bits in
/// the spread of the keys. `scratch` is working space, which may be reused between calls.
template <class Item, class Key>
void radix_sort(std::vector<Item>& items, std::vector<Item>& scratch, Key key) {
    if (items.size() < 2) return;
    auto least = key(items[0]);
    auto most = least;
    for (const Item& item : items) {
        least = std::min(least, key(item));
        most = std::max(most, key(item));
    }
    const auto offset = [least](auto value) {
        return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least);
    };

    constexpr int widest = 11;
    const auto bits = static_cast<int>(std::bit_width(offset(most)));
    if (bits == 0) return;
    const int passes = (bits + widest - 1) / widest;
    const int width = (bits + passes - 1) / passes;
    const std::size_t digits = std::size_t{1} << width;

    scratch.resize(items.size());
    std::array<std::size_t, std::size_t{1} << widest> next{};
    for (int shift = 0; shift < bits; shift += width) {
        const auto digit = [&](const Item& item) {
            return static_cast<std::size_t>(offset(key(item)) >> shift) & (digits - 1);
        };
        std::fill_n(next.begin(), digits, 0);
        for (const Item& item : items) ++next[digit(item)];
        std::size_t placed = 0;
        for (std::size_t d = 0; d < digits; ++d) placed += std::exchange(next[d], placed);
        for (const Item& item : items) scratch[next[digit(item)]++] = item;
        items.swap(scratch);
    }
}

}  // namespace grundy::problems::detail
