// The heaps that are rare under the best mask so far.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/heap/detail/value_set.hpp"
#include "grundy/heap/heap_values.hpp"
#include "grundy/heap/sparse_space.hpp"

namespace grundy::detail {

/// A mask, with the classes exchanged on every other heap if `alternates`.
///
/// Whatever the mask, a split of heap n into two common heaps has a value that is rare for n. With
/// alternation this needs every splitting move to take an amount of the parity `take_parity`.
struct Classes {
    Nimber mask = 0;
    bool alternates = false;
    Heap take_parity = 0;

    [[nodiscard]] bool exchanged(Heap heap) const {
        return alternates && (heap + take_parity) % 2 == 1;
    }
    [[nodiscard]] bool rare(Heap heap, Nimber value) const {
        return is_rare(value, mask) != exchanged(heap);
    }
    friend bool operator==(const Classes&, const Classes&) = default;
};

/// One thread may append while others read.
class RareHeaps {
public:
    /// Chooses the best classes for `values` and lists the rare heaps, unless they are too many to
    /// be of use. `takes` are the amounts that splitting moves take. No thread may be reading.
    void update(const HeapValues& values, std::span<const Heap> takes, bool always_list) {
        const auto [classes, count] = best_classes(values, takes);
        const bool wanted = always_list || count <= values.size() / 4;
        const bool relist = wanted && (!listed_ || classes != classes_);
        if (relist || !wanted) count_ = 0;
        classes_ = classes;
        listed_ = wanted;
        const std::size_t room = wanted ? count + count / 2 + 1024 : 1;
        heaps_.resize(room);
        values_.width = values.width();
        for (std::size_t k = 0; k < bytes_.size(); ++k) {
            bytes_[k].resize(room);
            values_.byte[k] = bytes_[k].data();
        }
        for (Heap heap = 1; relist && heap < values.size(); ++heap) note(heap, values[heap]);
    }

    [[nodiscard]] const Classes& classes() const { return classes_; }
    [[nodiscard]] bool listed() const { return listed_; }
    /// Whether `update` must be called before the next `note`.
    [[nodiscard]] bool full() const {
        return count_.load(std::memory_order_relaxed) == heaps_.size();
    }

    /// Takes note of the next heap's value.
    void note(Heap heap, Nimber value) {
        if (!listed_ || !classes_.rare(heap, value)) return;
        const std::size_t count = count_.load(std::memory_order_relaxed);
        heaps_[count] = heap;
        for (std::size_t k = 0; k < bytes_.size(); ++k) {
            bytes_[k][count] = static_cast<std::uint8_t>(value >> (8 * k));
        }
        count_.store(count + 1, std::memory_order_release);
    }

    /// The rare heaps but 0, ascending.
    [[nodiscard]] std::span<const Heap> heaps() const {
        return {heaps_.data(), count_.load(std::memory_order_acquire)};
    }
    /// Their values, in the same order.
    [[nodiscard]] const Planes& values() const { return values_; }

    /// How many of `heaps()` are below `heap`.
    [[nodiscard]] std::size_t count_below(Heap heap) const {
        const std::span<const Heap> all = heaps();
        if (all.empty() || all.back() < heap) return all.size();
        return static_cast<std::size_t>(std::ranges::lower_bound(all, heap) - all.begin());
    }

private:
    std::pair<Classes, std::uint64_t> best_classes(const HeapValues& values,
                                                   std::span<const Heap> takes) {
        for (auto& counts : by_parity_) counts.resize(values.largest() + 1);
        for (; counted_ < values.size(); ++counted_) ++by_parity_[counted_ % 2][values[counted_]];
        const std::array<std::vector<std::uint64_t>, 2> rare{rare_counts(by_parity_[0]),
                                                             rare_counts(by_parity_[1])};
        const Heap parity = takes.empty() ? 0 : takes[0] % 2;
        const bool may_alternate =
            std::ranges::all_of(takes, [&](Heap take) { return take % 2 == parity; });
        std::pair<Classes, std::uint64_t> best{{}, values.size() + 1};
        for (Nimber mask = 0; mask < rare[0].size(); ++mask) {
            const std::uint64_t plain = rare[0][mask] + rare[1][mask];
            if (plain < best.second) best = {{mask, false, 0}, plain};
            const std::uint64_t alternating =
                rare[parity][mask] + rare[1 - parity][0] - rare[1 - parity][mask];
            if (may_alternate && alternating < best.second)
                best = {{mask, true, parity}, alternating};
        }
        return best;
    }

    std::array<std::vector<std::uint64_t>, 2> by_parity_;  // heaps by parity, then by value
    Heap counted_ = 0;
    Classes classes_;
    bool listed_ = false;
    std::vector<Heap> heaps_;
    std::array<std::vector<std::uint8_t>, HeapValues::widest> bytes_;
    Planes values_;
    std::atomic<std::size_t> count_ = 0;
};

}  // namespace grundy::detail
