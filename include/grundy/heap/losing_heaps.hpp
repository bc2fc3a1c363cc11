// Who wins each heap of a game that never splits, at one bit a heap.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/heap/detail/far_takes.hpp"
#include "grundy/heap/detail/window_period.hpp"
#include "grundy/heap/heap_rules.hpp"

namespace grundy {

/// A sieve: each losing heap strikes out the heaps that can move to it.
class LosingHeaps {
public:
    /// Throws std::invalid_argument if the rules are not valid or let a move split a heap.
    explicit LosingHeaps(HeapRules rules) : rules_(std::move(rules)) {
        rules_.validate();
        if (rules_.splits()) throw std::invalid_argument("the outcome of a split needs its value");
    }

    [[nodiscard]] const HeapRules& rules() const { return rules_; }
    /// Heaps 0..size() - 1 are decided.
    [[nodiscard]] Heap size() const { return size_; }

    /// Whether the player to move loses. Requires heap < size().
    [[nodiscard]] bool loses(Heap heap) const {
        assert(heap < size_);
        return (wins_[heap / 64] >> (heap % 64) & 1U) == 0;
    }

    /// Decides all heaps below `count`. Each losing heap takes time O(runs of takes + takes / 64),
    /// or O(largest take / 64) if that is less; where many lose, each heap takes O(takes / vector
    /// bits) instead. Throws LimitReached if the budget runs out.
    void extend(Heap count, Budget& budget) {
        while (size_ < count) {
            const Heap end = std::min(count, size_ + size_ / 2 + 65536);
            budget.reserve(end / 4);
            wins_.resize((end + detail::FarTakes::block) / 64 + 2);
            for (const TakeRun& run : rules_.leaving_none.runs(end - 1)) {
                strike(wins_, std::max(run.first, size_), run.last);
            }
            const Takes takes(rules_.leaving_one.runs(end));
            if (takes.suit_blocks(losing_, size_)) {
                decide_by_blocks(end, budget);
            } else {
                strike_from(size_ - std::min(size_, takes.largest), takes, end, budget);
            }
            for (Heap heap = next_losing(size_, end); heap < end;
                 heap = next_losing(heap + 1, end)) {
                ++losing_;
            }
            budget.spend(end - std::exchange(size_, end));
        }
    }

    void extend(Heap count) {
        Budget unlimited;
        extend(count, unlimited);
    }

private:
    struct Takes {
        std::vector<TakeRun> runs;
        Heap largest;
        std::vector<std::uint64_t> bits;  // the same set, if shifting it whole is cheaper

        explicit Takes(std::vector<TakeRun> all)
            : runs(std::move(all)), largest(runs.empty() ? 0 : runs.back().last) {
            if (largest / 256 >= runs.size()) return;
            bits.resize(largest / 64 + 2);
            for (const TakeRun& run : runs) strike(bits, run.first, run.last);
        }

        /// Compares rough costs of the two ways, if so many of the first `heaps` lose.
        [[nodiscard]] bool suit_blocks(Heap losing, Heap heaps) const {
            if (largest < 4 * detail::FarTakes::block) return false;
            Heap count = 0;
            for (const TakeRun& run : runs) count += run.last - run.first + 1;
            const Heap each_losing = bits.empty() ? 2 * runs.size() + count / 64 : largest / 64;
            return heaps / (losing + 1) < each_losing / (count / 256 + 1);
        }
    };

    // Strikes out from each losing heap from `first` on, as it is found.
    void strike_from(Heap first, const Takes& takes, Heap end, Budget& budget) {
        Heap work = 0;
        for (Heap heap = next_losing(std::max<Heap>(first, 1), end); heap < end;
             heap = next_losing(heap + 1, end)) {
            work += strike_above(heap, takes, end);
            if (work < (1U << 20)) continue;
            work = 0;
            budget.check();
        }
    }

    // Only small takes are struck out from each losing heap; large ones come a block at a time.
    void decide_by_blocks(Heap end, Budget& budget) {
        constexpr Heap block = detail::FarTakes::block;
        budget.reserve(end);
        detail::FarTakes far(rules_.leaving_one.members(end), end);
        const Takes near(rules_.leaving_one.runs(block - 1));
        Heap heap = 1;
        for (Heap first = size_ / block * block; first < end; first += block) {
            const Heap stop = std::min(end, first + block);
            // Up to here every heap is decided, so those that lose can be passed on.
            for (heap = next_losing(heap, first); heap < first;
                 heap = next_losing(heap + 1, first)) {
                far.add_losing(heap);
                if (heap + block > size_) strike_above(heap, near, end);
            }
            heap = std::max<Heap>(first, 1);
            far.strike(first, wins_);
            strike_from(first, near, stop, budget);
            budget.check();
        }
    }

    static void strike(std::span<std::uint64_t> bits, Heap first, Heap last) {
        if (first > last) return;
        const std::uint64_t from = ~std::uint64_t{0} << (first % 64);
        const std::uint64_t to = ~std::uint64_t{0} >> (63 - last % 64);
        if (first / 64 == last / 64) {
            bits[first / 64] |= from & to;
            return;
        }
        bits[first / 64] |= from;
        for (Heap word = first / 64 + 1; word < last / 64; ++word) bits[word] = ~std::uint64_t{0};
        bits[last / 64] |= to;
    }

    [[nodiscard]] Heap next_losing(Heap heap, Heap end) const {
        while (heap < end) {
            const std::uint64_t losing = ~wins_[heap / 64] >> (heap % 64);
            if (losing != 0) return heap + static_cast<Heap>(std::countr_zero(losing));
            heap += 64 - heap % 64;
        }
        return end;
    }

    // Strikes out the undecided heaps below `end` that can move to `heap`. Returns the work done.
    Heap strike_above(Heap heap, const Takes& takes, Heap end) {
        const Heap least = size_ - std::min(size_, heap);
        const Heap most = std::min(end - 1 - heap, takes.largest);
        if (takes.bits.empty()) {
            auto run = std::ranges::lower_bound(takes.runs, least, {}, &TakeRun::last);
            for (; run != takes.runs.end() && run->first <= most; ++run) {
                strike(wins_, heap + std::max(run->first, least), heap + std::min(run->last, most));
            }
            return 1 + takes.runs.size() + most / 64;
        }
        std::uint64_t* wins = &wins_[heap / 64];
        const std::uint64_t* bits = takes.bits.data();
        const Heap shift = heap % 64;
        const Heap last = most / 64 + 1;
        wins[0] |= bits[0] << shift;
        for (Heap word = std::max<Heap>(least / 64, 1); word <= last; ++word) {
            wins[word] |= bits[word] << shift | bits[word - 1] >> 1 >> (63 - shift);
        }
        return last;
    }

    HeapRules rules_;
    std::vector<std::uint64_t> wins_;
    Heap size_ = 0;
    Heap losing_ = 0;  // how many of the decided heaps lose
};

/// The period of outcomes that the heaps decided so far prove. It divides that of the values.
inline std::optional<Period> proved_period(const LosingHeaps& heaps) {
    const std::optional<Heap> most = heaps.rules().largest_take();
    if (!most) return std::nullopt;
    return detail::window_period([&](Heap heap) { return heaps.loses(heap) ? Nimber{1} : 0; },
                                 heaps.size(), *most);
}

/// Decides heaps until they prove a period of outcomes, or until there are `most` of them.
/// Throws LimitReached if the budget runs out first.
inline std::optional<Period> find_period(LosingHeaps& heaps, Budget& budget,
                                         Heap most = TakeRun::endless) {
    if (!heaps.rules().largest_take()) return std::nullopt;
    for (;;) {
        if (const auto period = proved_period(heaps)) return period;
        if (heaps.size() >= most) return std::nullopt;
        heaps.extend(std::min(most, heaps.size() + heaps.size() / 2 + 256), budget);
    }
}

}  // namespace grundy
