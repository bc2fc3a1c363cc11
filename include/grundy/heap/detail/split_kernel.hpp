// Computes a game whose moves split heaps: plans a scan, and runs it on every thread.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/heap/detail/pipeline.hpp"
#include "grundy/heap/detail/split_scan.hpp"
#include "grundy/heap/heap_options.hpp"

namespace grundy::detail {

class SplitKernel {
public:
    /// Appends values until there are `count`. Every call must pass the same rules and values.
    void extend(const HeapRules& rules, const HeapOptions& options, HeapValues& values, Heap count,
                Budget& budget) {
        while (values.size() < count) {
            // The best mask and mixture drift, so they are chosen afresh for each stretch.
            const Heap end = std::min(count, values.size() + values.size() / 8 + 512);
            budget.reserve(end * values.width());
            values.reserve(end);
            clears_ = rules.leaving_none.members(end);
            shrinks_ = rules.leaving_one.members(end);
            splits_ = rules.leaving_two.members(end);
            rare_.update(values, splits_, options.method == SplitMethod::sparse);
            ceiling_ = std::max(ceiling_, values.largest() + values.largest() / 16 + 8);
            const unsigned threads = thread_count(options, end - values.size());
            SplitScan scan = make_scan(rules, options, values, threads);
            scan.dense = choose_dense(scan, options.method, values.size(), end);
            run(scan, threads, values, end, budget);
        }
    }

private:
    static constexpr Heap everything = TakeRun::endless / 4;
    static constexpr std::size_t batches_per_thread = 4;

    static unsigned thread_count(const HeapOptions& options, Heap heaps) {
        const unsigned wanted =
            options.threads == 0 ? std::thread::hardware_concurrency() : options.threads;
        // With more than 32, `near` would pass `max_sifted` and finishing would be the bottleneck.
        return static_cast<unsigned>(std::clamp<Heap>(std::min<Heap>(wanted, heaps / 512), 1, 32));
    }

    [[nodiscard]] SplitScan make_scan(const HeapRules& rules, const HeapOptions& options,
                                      const HeapValues& values, unsigned threads) const {
        SplitScan scan;
        scan.rules = &rules;
        scan.rare = &rare_;
        scan.takes = splits_;
        scan.planes = Planes(values);
        scan.range = std::max<Nimber>(64, std::bit_ceil(values.largest() + 1));
        scan.words = std::max<std::size_t>(4, scan.range / 64);
        // In a set of one word, a new value costs no more than an old one.
        scan.ceiling = scan.range == 64 ? 64 : std::min(ceiling_, scan.range);
        scan.kernel = SimdKernel(options.instructions, scan.range);
        scan.rare_values.resize(scan.words);
        for (Nimber value = 0; value < 64 * scan.words; ++value) {
            if (is_rare(value, rare_.classes().mask)) insert(scan.rare_values, value);
        }
        scan.near = threads == 1 ? 64 : threads * batches_per_thread * SplitBatch::most;
        scan.reach = scan.near + reach_;
        return scan;
    }

    // How far to try every split. A model picks the likely candidates and the clock decides.
    [[nodiscard]] Heap choose_dense(SplitScan scan, SplitMethod method, Heap first,
                                    Heap end) const {
        if (method == SplitMethod::dense || !rare_.listed()) return everything;
        if (method == SplitMethod::sparse) return scan.near;
        std::vector<std::pair<Heap, Heap>> costs{{first / 2, everything}};
        std::size_t before = first;
        for (Heap dense = scan.near; dense < first / 2; dense += (dense + 127) / 128 * 64) {
            const std::size_t rare = rare_.heaps().size() - rare_.count_below(dense + 1);
            if (rare == before) continue;
            costs.emplace_back(std::max(dense, typical_) + rare * scan.kernel.splits_per_rare,
                               dense);
            before = rare;
        }
        std::ranges::sort(costs);
        if (end - first < 8192) return costs[0].second;
        const Heap too_costly = 2 * costs[0].first;
        std::erase_if(costs, [&](const auto& cost) { return cost.first > too_costly; });
        costs.resize(std::min<std::size_t>(costs.size(), (end - first) / 4096));
        for (auto& cost : costs) {
            scan.dense = cost.second;
            cost.first = time_batches(scan, first);
        }
        return std::ranges::min(costs).second;
    }

    // The least time of a few tries, which discounts any that were interrupted.
    static Heap time_batches(const SplitScan& scan, Heap end) {
        SplitBatch batch(scan.words);
        SplitScratch scratch(scan.words);
        auto least = Budget::Clock::duration::max();
        for (Heap back = 0; back < 3; ++back, end -= SplitBatch::most) {
            const auto begin = Budget::Clock::now();
            scan.prepare(end - SplitBatch::most, end, batch, scratch);
            least = std::min(least, Budget::Clock::now() - begin);
        }
        return static_cast<Heap>(least.count());
    }

    void add_unsplit_options(const Planes& planes, Heap heap, ValueSet set) const {
        if (!clears_.empty() && heap <= clears_.back() &&
            std::ranges::binary_search(clears_, heap)) {
            insert(set, 0);
        }
        for (const Heap take : shrinks_) {
            if (take >= heap) break;
            insert(set, planes[heap - take]);
        }
    }

    // Appends values up to `end`, or until one no longer suits `scan`.
    void run(const SplitScan& scan, unsigned threads, HeapValues& values, Heap end,
             Budget& budget) {
        const Heap start = values.size();
        const std::size_t window = threads == 1 ? 1 : threads * batches_per_thread;
        budget.reserve((window + 1) * SplitBatch::most * scan.words * 8);
        std::vector<SplitBatch> batches(window + 1, SplitBatch(scan.words));
        std::vector<SplitScratch> scratch(threads, SplitScratch(scan.words));
        const auto first_of = [=](Heap job) {
            return std::min(end, start + job * SplitBatch::most);
        };
        bool too_high = false;
        Heap prepared = 0;
        Heap needed = 0;
        const auto prepare = [&scan, &batches, &scratch, first_of](Heap job, std::size_t slot,
                                                                   unsigned thread) {
            scan.prepare(first_of(job), first_of(job + 1), batches[slot], scratch[thread]);
        };
        const auto finish = [&](Heap job, std::size_t slot) {
            const Heap first = first_of(job);
            for (Heap heap = first; heap < first_of(job + 1); ++heap) {
                const ValueSet set = batches[slot].set(heap - first);
                Heap tried = batches[slot].tried[heap - first];
                prepared += tried;
                add_unsplit_options(scan.planes, heap, set);
                const Nimber value = scan.finish(heap, set, tried, scratch[0]);
                needed += tried;
                if (value == scan.range) {
                    too_high = true;
                    return false;
                }
                values.push_back(value);
                rare_.note(heap, value);
                if (rare_.full()) return false;
            }
            budget.spend(first_of(job + 1) - first);
            return true;
        };
        Pipeline((end - start + SplitBatch::most - 1) / SplitBatch::most, window)
            .run(threads, prepare, finish);
        if (too_high && scan.ceiling < scan.range) {
            ceiling_ += ceiling_ / 8;  // and that heap is tried again
            return;
        }
        if (too_high) {
            values.push_back(scan.range);
            rare_.note(values.size() - 1, scan.range);
        }
        if (scan.dense != everything) learn(prepared, needed, values.size() - start);
    }

    // Moves the search for rare values to `prepare` while much of it falls to `finish`, which only
    // one thread runs; and back when little does, as `prepare` may seek what it cannot find.
    void learn(Heap prepared, Heap needed, Heap heaps) {
        typical_ = needed / heaps / 2;
        const Heap late = needed - prepared;
        if (late > needed / 8) reach_ = std::min(2 * reach_, 32 * typical_ + 256);
        if (late < needed / 32) reach_ = std::max<Heap>(reach_ / 2, 64);
    }

    std::vector<Heap> clears_;  // the amounts that moves take, by the number of heaps left
    std::vector<Heap> shrinks_;
    std::vector<Heap> splits_;
    RareHeaps rare_;
    Nimber ceiling_ = 0;
    Heap reach_ = 1024;
    Heap typical_ = 0;  // a low estimate of how far the search for rare values goes
};

}  // namespace grundy::detail
