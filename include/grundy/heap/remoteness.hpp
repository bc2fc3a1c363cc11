// How long each heap of a game that never splits lasts, if the winner hurries and the loser delays.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>
#include <stdexcept>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/heap/heap_rules.hpp"

namespace grundy {

namespace detail {

/// Options ranked as the mover likes them, least first: quick losses of the opponent (even
/// remoteness), then the opponent's slow wins (odd), then no option at all.
struct Preference {
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    static constexpr std::uint32_t of(std::uint32_t remoteness) {
        return remoteness % 2 == 0 ? remoteness : none - remoteness - 1;
    }
    static constexpr std::uint32_t remoteness_before(std::uint32_t best) {
        if (best == none) return 0;
        return best % 2 == 0 ? best + 1 : none - best;
    }
};

/// The best option that a long run of takes reaches, as a sliding minimum.
struct PreferenceWindow {
    TakeRun run;
    std::deque<std::uint32_t> heaps;  // ascending, each worse than the one before

    std::uint32_t slide_to(Heap heap, const std::vector<std::uint32_t>& remoteness) {
        if (heap <= run.first) return Preference::none;
        const std::uint32_t entering = Preference::of(remoteness[heap - run.first]);
        while (!heaps.empty() && Preference::of(remoteness[heaps.back()]) >= entering) {
            heaps.pop_back();
        }
        heaps.push_back(static_cast<std::uint32_t>(heap - run.first));
        if (heaps.front() + run.last < heap) heaps.pop_front();
        return Preference::of(remoteness[heaps.front()]);
    }
};

}  // namespace detail

/// The remoteness of heaps 0..count - 1, which is even exactly where the player to move loses.
/// Time O(long runs of takes) a heap and O(other takes) a losing heap. Throws std::invalid_argument
/// if the rules are not valid or split, and LimitReached if the budget runs out or count > 2^30.
inline std::vector<std::uint32_t> heap_remoteness(const HeapRules& rules, Heap count,
                                                  Budget& budget) {
    using detail::Preference;
    rules.validate();
    if (rules.splits()) throw std::invalid_argument("a sum of heaps has no remoteness");
    if (count > Heap{1} << 30) throw LimitReached(Limit::positions);
    budget.reserve(4 * count);
    std::vector<Heap> takes;
    std::vector<detail::PreferenceWindow> windows;
    for (const TakeRun& run : rules.leaving_one.runs(count)) {
        if (run.last - run.first >= 32) {
            windows.push_back({run, {}});
            continue;
        }
        for (Heap take = run.first; take <= run.last; ++take) takes.push_back(take);
    }
    // Until a heap's turn, its entry is the best losing option that has been passed up to it.
    std::vector<std::uint32_t> entries(count, Preference::none);
    for (const TakeRun& run : rules.leaving_none.runs(count)) {
        for (Heap heap = run.first; heap <= run.last && heap < count; ++heap) entries[heap] = 0;
    }
    Heap work = 0;
    for (Heap heap = 0; heap < count; ++heap) {
        std::uint32_t best = entries[heap];
        for (auto& window : windows) best = std::min(best, window.slide_to(heap, entries));
        const bool loses = best % 2 == 1;
        for (std::size_t i = 0; loses && i < takes.size() && takes[i] < heap; ++i) {
            best = std::min(best, Preference::of(entries[heap - takes[i]]));
        }
        const std::uint32_t remoteness = entries[heap] = Preference::remoteness_before(best);
        for (std::size_t i = 0; loses && heap > 0 && i < takes.size() && takes[i] < count - heap;
             ++i) {
            entries[heap + takes[i]] = std::min(entries[heap + takes[i]], remoteness);
        }
        work += 1 + windows.size() + (loses ? takes.size() : 0);
        if (work < 1U << 20) continue;
        work = 0;
        budget.check();
    }
    return entries;
}

}  // namespace grundy
