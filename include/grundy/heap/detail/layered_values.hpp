// Grundy values of a subtraction game with many scattered takes, eight values at a time.
//
// In layer k, a heap's byte has bit i set if its value is 8k + i. The `or` of the bytes of a heap's
// options tells which of these eight it can reach, and one vector `or` does that for many heaps. A
// heap that reaches all eight waits for the next layer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/heap/detail/or_shifted.hpp"
#include "grundy/heap/heap_options.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "grundy/heap/heap_values.hpp"

namespace grundy::detail {

/// The values of heaps known.size()..end - 1. Requires known.size() >= 1.
class LayeredValues {
public:
    LayeredValues(const HeapRules& rules, const HeapValues& known, Heap end)
        : known_(known),
          takes_(rules.leaving_one.members(end)),
          clears_(rules.leaving_none.runs(end)),
          near_(static_cast<std::size_t>(std::ranges::lower_bound(takes_, layer_block) -
                                         takes_.begin())),
          values_(end - known.size(), unknown),
          waiting_(values_.size()),
          bytes_(end + 2 * layer_block) {}

    std::vector<std::uint32_t> compute(Instructions usable, Budget& budget) && {
        for (std::uint32_t layer = 0; waiting_ > 0; ++layer) {
            fill_known(layer);
            for (Heap first = known_.size(); first < end(); first += layer_block) {
                fill_block(layer, first, usable);
                budget.check();
            }
        }
        return std::move(values_);
    }

private:
    static constexpr std::uint32_t unknown = ~std::uint32_t{0};

    [[nodiscard]] Heap end() const { return known_.size() + values_.size(); }
    // Heap 0 keeps a zero byte, like the padding before it: `clears_` has the moves to it.
    std::uint8_t* bytes() { return bytes_.data() + layer_block; }

    void fill_known(std::uint32_t layer) {
        std::ranges::fill(bytes_, 0);
        const Heap size = known_.size();
        const Heap oldest = size - (takes_.empty() ? 0 : std::min(takes_.back(), size - 1));
        const auto byte_of = [layer](Nimber value) {
            return static_cast<std::uint8_t>(value / 8 == layer ? 1U << (value % 8) : 0U);
        };
        std::uint8_t* out = bytes();
        if (known_.width() == 1) {
            std::array<std::uint8_t, 256> table{};
            for (Nimber value = 0; value < table.size(); ++value) table[value] = byte_of(value);
            std::ranges::transform(known_.plane(0).subspan(oldest), out + oldest,
                                   [&](std::uint8_t value) { return table[value]; });
        } else {
            for (Heap heap = oldest; heap < size; ++heap) out[heap] = byte_of(known_[heap]);
        }
        for (lowest_ = oldest; lowest_ < size && out[lowest_] == 0;) ++lowest_;
        if (lowest_ == size) lowest_ = end();
    }

    void fill_block(std::uint32_t layer, Heap first, Instructions usable) {
        const Heap size = std::min<Heap>(layer_block, end() - first);
        const std::span<std::uint32_t> values(&values_[first - known_.size()], size);
        if (std::ranges::find(values, unknown) == values.end()) return;
        // Bytes inside the block are still zero. Each is passed on below, once it is known.
        const Heap useful = first + size - std::min(lowest_, first + size);
        LayerBlock reached{};
        std::uint8_t* out = bytes() + first;
        or_shifted(usable, out, {takes_.begin(), std::ranges::lower_bound(takes_, useful)},
                   reached);
        if (layer == 0) add_clears(first, size, reached);
        std::array<std::uint16_t, layer_block + 1> open{};
        std::size_t count = 0;
        for (Heap i = 0; i < size; ++i) {
            open[count] = static_cast<std::uint16_t>(i);
            count += std::size_t{values[i] == unknown} & std::size_t{reached[i] != 0xff};
        }
        const std::span<const Heap> near = std::span(takes_).first(near_);
        for (const Heap i : std::span(open).first(count)) {
            if (reached[i] == 0xff) continue;
            const auto bit = static_cast<std::uint32_t>(std::countr_one(reached[i]));
            const auto byte = static_cast<std::uint8_t>(1U << bit);
            values[i] = 8 * layer + bit;
            out[i] = byte;
            lowest_ = std::min(lowest_, first + i);
            --waiting_;
            for (const Heap take : near) reached[i + take] |= byte;
        }
    }

    void add_clears(Heap first, Heap size, LayerBlock& reached) const {
        auto run = std::ranges::lower_bound(clears_, first, {}, &TakeRun::last);
        for (; run != clears_.end() && run->first < first + size; ++run) {
            const Heap last = std::min(run->last, first + size - 1);
            for (Heap heap = std::max(first, run->first); heap <= last; ++heap) {
                reached[heap - first] |= 1U;
            }
        }
    }

    const HeapValues& known_;
    std::vector<Heap> takes_;
    std::vector<TakeRun> clears_;
    std::size_t near_;  // how many takes are smaller than a block
    std::vector<std::uint32_t> values_;
    Heap waiting_;
    std::vector<std::uint8_t> bytes_;
    Heap lowest_ = 0;  // no heap below it is in this layer
};

/// Appends values up to `end`. Time O(takes * largest value / vector bits) a heap.
inline void extend_by_layers(const HeapRules& rules, const HeapOptions& options, HeapValues& values,
                             Heap end, Budget& budget) {
    const Heap count = end - values.size();
    budget.reserve(end + 4 * count);
    const Instructions usable = std::min(options.instructions, best_instructions());
    for (const std::uint32_t value : LayeredValues(rules, values, end).compute(usable, budget)) {
        values.push_back(value);
    }
    budget.spend(count);
}

}  // namespace grundy::detail
