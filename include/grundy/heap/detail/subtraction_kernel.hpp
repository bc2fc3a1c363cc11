// Computes a game whose moves never split a heap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/heap/detail/layered_values.hpp"
#include "grundy/heap/detail/value_set.hpp"
#include "grundy/heap/heap_options.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "grundy/heap/heap_values.hpp"

namespace grundy::detail {

/// Says which heaps, asked about in ascending order, lie in some runs.
class RunCursor {
public:
    explicit RunCursor(std::span<const TakeRun> runs) : runs_(runs) {}

    bool contains(Heap heap) {
        while (!runs_.empty() && runs_.front().last < heap) runs_ = runs_.subspan(1);
        return !runs_.empty() && runs_.front().first <= heap;
    }

private:
    std::span<const TakeRun> runs_;
};

/// For fewer than 63 takes, when a set of options fits a word. Time O(takes) a heap.
inline void extend_directly(const HeapRules& rules, HeapValues& values, Heap end, Budget& budget) {
    const std::vector<TakeRun> clear_runs = rules.leaving_none.runs(end);
    const std::vector<Heap> takes = rules.leaving_one.members(end);
    RunCursor clears(clear_runs);
    const std::uint8_t* known = values.plane(0).data();
    for (Heap heap = values.size(); heap < end; ++heap) {
        std::uint64_t options = clears.contains(heap) ? 1 : 0;
        for (const Heap take : takes) {
            if (take >= heap) break;
            options |= std::uint64_t{1} << known[heap - take];
        }
        values.push_back(static_cast<Nimber>(std::countr_one(options)));
        if (heap % 4096 == 0) budget.spend(4096);
    }
}

/// A multiset of values whose mex takes a few steps, however large it is.
class ValueCounts {
public:
    void add(Nimber value) {
        if (value + 1 >= counts_.size()) grow(value);
        if (counts_[value]++ > 0) return;
        for (std::vector<std::uint64_t>& level : full_) {
            insert(level, value);
            if (~level[value /= 64] != 0) break;
        }
    }

    void remove(Nimber value) {
        if (--counts_[value] > 0) return;
        for (std::vector<std::uint64_t>& level : full_) {
            level[value / 64] &= ~(std::uint64_t{1} << (value % 64));
            value /= 64;
        }
    }

    [[nodiscard]] Nimber mex() const {
        if (counts_.empty()) return 0;
        Nimber value = least_absent(full_[2]);
        value = 64 * value + static_cast<Nimber>(std::countr_one(full_[1][value]));
        return 64 * value + static_cast<Nimber>(std::countr_one(full_[0][value]));
    }

private:
    void grow(Nimber value) {
        std::size_t size = 2 * value + 2;
        counts_.resize(size);
        for (std::vector<std::uint64_t>& level : full_) level.resize(size = size / 64 + 1);
    }

    std::vector<std::uint64_t> counts_;
    // Level 0 has a bit for each value present; the others, for each full word of the level before.
    std::array<std::vector<std::uint64_t>, 3> full_;
};

/// Slides a window over the options that each run of takes reaches. Time O(runs) a heap.
inline void extend_by_windows(const HeapRules& rules, HeapValues& values, Heap end,
                              Budget& budget) {
    const std::vector<TakeRun> clear_runs = rules.leaving_none.runs(end);
    const std::vector<TakeRun> runs = rules.leaving_one.runs(end);
    RunCursor clears(clear_runs);
    ValueCounts options;
    const Heap start = values.size();
    for (const TakeRun& run : runs) {
        for (Heap take = run.first; take <= run.last && take + 1 < start; ++take) {
            options.add(values[start - 1 - take]);
        }
    }
    const Heap between_checks = 1 + 65536 / (runs.size() + 1);
    for (Heap first = start; first < end; first += between_checks) {
        const Heap stop = std::min(end, first + between_checks);
        for (Heap heap = first; heap < stop; ++heap) {
            for (const TakeRun& run : runs) {
                if (run.first >= heap) break;
                options.add(values[heap - run.first]);
                if (run.last + 1 < heap) options.remove(values[heap - run.last - 1]);
            }
            const bool cleared = clears.contains(heap);
            if (cleared) options.add(0);
            const Nimber value = options.mex();
            if (cleared) options.remove(0);
            if (value >> (8 * values.width()) != 0) budget.reserve(2 * values.width() * end);
            values.push_back(value);
        }
        budget.reserve(16 * values.largest());
        budget.spend(stop - first);
    }
}

/// Appends values until there are `count`, by the method that suits each stretch of heaps.
inline void extend_subtraction(const HeapRules& rules, const HeapOptions& options,
                               HeapValues& values, Heap count, Budget& budget) {
    while (values.size() < count) {
        const Heap size = values.size();
        const Heap end =
            std::min(count, size + std::max(std::min<Heap>(3 * size, 1U << 20), size / 8) + 4096);
        budget.reserve(end * values.width());
        values.reserve(end);
        const std::vector<TakeRun> runs = rules.leaving_one.runs(end);
        Heap takes = 0;
        for (const TakeRun& run : runs) takes += run.last - run.first + 1;
        // Rough cycles a heap.
        const Heap window_cost = 12 * runs.size();
        const Heap layer_cost = (values.largest() / 8 + 1) * (takes / 32 + 4) + 64;
        if (takes < 63 && takes <= window_cost) {
            extend_directly(rules, values, end, budget);
        } else if (size == 0 || window_cost <= layer_cost) {
            extend_by_windows(rules, values, end, budget);
        } else {
            extend_by_layers(rules, options, values, end, budget);
        }
    }
}

}  // namespace grundy::detail
