#include "law/structure/styles.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::app::structure {
namespace {

Offsets distinct_offsets(std::int64_t count, std::int64_t spare, const Choose& choose) {
    Offsets items(static_cast<std::size_t>(count + spare));
    std::iota(items.begin(), items.end(), 0);
    shuffle(items, choose);
    items.resize(static_cast<std::size_t>(count));
    return items;
}

/// Some are shuffled; the others are a few swaps away from either order.
Offsets some_permutation(std::int64_t count, const Choose& choose) {
    Offsets items = distinct_offsets(count, 0, choose);
    if (count == 0 || choose(2) == 0) return items;
    std::ranges::sort(items);
    if (choose(2) == 0) std::ranges::reverse(items);
    for (std::int64_t swaps = choose(3); swaps >= 0; --swaps) {
        const auto first = items.begin() + choose(count);
        std::iter_swap(first, items.begin() + choose(count));
    }
    return items;
}

Offsets tree_edges(std::int64_t count, const Choose& choose) {
    const Offsets labels = distinct_offsets(count + 1, 0, choose);
    const std::int64_t back = choose(2) == 0 ? 2 : count;
    Offsets ends;
    for (std::int64_t child = 1; child <= count; ++child) {
        const std::int64_t parent = child - 1 - choose(std::min(child, back));
        ends.insert(ends.end(), {*(labels.begin() + parent), *(labels.begin() + child)});
    }
    return ends;
}

/// The styles in which an item depends only on those before it.
Offsets item_by_item(Style style, std::int64_t count, std::int64_t reach, const Choose& choose) {
    const bool is_plain = style == Style::plain;
    const std::int64_t first = is_plain ? 0 : choose(reach);
    const std::int64_t second = is_plain ? 0 : choose(reach);
    Offsets items;
    for (std::int64_t i = 0; i < count; ++i) {
        std::int64_t item = choose(reach);
        const auto earlier = [&](std::int64_t back) { return *(items.end() - back); };
        if (style == Style::two_values) item = choose(2) == 0 ? first : second;
        if (style == Style::sparse && choose(4) > 0) item = first % 2 == 0 ? 0 : second;
        if (style == Style::raised) item = first + item / 2;
        if (style == Style::one_parity && choose(8) > 0) item = item / 2 * 2 + first % 2;
        if (style == Style::long_runs && i > 0 && choose(4) > 0) item = earlier(1);
        if (style == Style::alternating && i > 1 && choose(6) > 0) item = earlier(2);
        if (style == Style::doubled && i % 2 == 1) item = earlier(1);
        if (style == Style::palindrome && 2 * i >= count) item = earlier(2 * i + 1 - count);
        if (style == Style::parents) item = choose(i + 1);
        items.push_back(item);
    }
    return items;
}

}  // namespace

void shuffle(Offsets& items, const Choose& choose) {
    for (std::int64_t count = std::ssize(items); count > 1; --count) {
        std::iter_swap(items.begin() + count - 1, items.begin() + choose(count));
    }
}

Offsets styled(Style style, std::int64_t rows, std::int64_t width, std::int64_t reach,
               const Choose& choose) {
    const std::int64_t count = rows * width;
    if (style == Style::permutation) return some_permutation(count, choose);
    if (style == Style::tree && width == 2) return tree_edges(rows, choose);
    const bool is_distinct = Style::distinct <= style && style <= Style::decreasing;
    Offsets items = is_distinct ? distinct_offsets(count, reach - 1, choose)
                                : item_by_item(style, count, reach, choose);
    if (style == Style::doubled && choose(2) == 0) shuffle(items, choose);
    if (style == Style::ascending || style == Style::increasing) std::ranges::sort(items);
    if (style == Style::descending || style == Style::decreasing) {
        std::ranges::sort(items, std::greater<>());
    }
    if (style != Style::ascending_rows && style != Style::increasing_rows) return items;
    for (auto row = items.begin(); row != items.end(); row += width) {
        std::sort(row, row + width);
        for (std::int64_t i = 0; i < width && style == Style::increasing_rows; ++i) row[i] += i;
    }
    return items;
}

}  // namespace grundy::app::structure
