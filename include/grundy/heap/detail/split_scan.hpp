// The value of a heap that can be split, found in two stages.
//
// Order the splits by their smaller part a. Those with a > near use only heaps that were finished
// some time ago, so any thread can `prepare` their values for a batch of heaps. `finish` then adds
// the other options, one heap after another.
//
// Every split with a <= dense is tried, and beyond that every split with a rare part. The others
// have rare values. So if the least absent value is common, it is the mex; if it is rare, more
// splits are tried until it turns up or none is left.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "grundy/heap/detail/rare_heaps.hpp"
#include "grundy/heap/detail/simd_kernel.hpp"
#include "grundy/heap/heap_rules.hpp"

namespace grundy::detail {

/// Consecutive heaps that are prepared together, so that they share what is in the cache.
struct alignas(64) SplitBatch {
    static constexpr Heap most = 32;

    std::vector<std::uint64_t> words;  // one ValueSet for each heap
    std::array<Heap, most> tried{};    // every split with near < a <= tried is in the heap's set

    explicit SplitBatch(std::size_t words_each) : words(most * words_each) {}
    ValueSet set(Heap index) {
        return ValueSet(words).subspan(index * (words.size() / most), words.size() / most);
    }
};

/// One thread's working memory.
struct SplitScratch {
    /// The most rare heaps whose partners are gathered at once.
    static constexpr std::size_t tile = 512;
    /// A line more than a tile, so that rows fall in different cache sets.
    static constexpr std::size_t stride = tile + 64;

    std::vector<std::uint8_t> marks;  // padded, to share no cache line with another thread
    std::vector<std::uint8_t> partners;

    explicit SplitScratch(std::size_t words)
        : marks(64 * words + 128), partners(2 * gathered_rows * stride) {}
};

/// Holds while the classes and the range of values stay the same.
struct SplitScan {
    const HeapRules* rules = nullptr;
    const RareHeaps* rare = nullptr;
    std::span<const Heap> takes;  // by moves that split, ascending
    Planes planes;
    SimdKernel kernel;
    Nimber range = 64;      // a power of two above every value so far
    std::size_t words = 4;  // in a ValueSet
    /// Values from here up to `range` count as options from the start. They come up seldom, so they
    /// would stay new to a set for long, and they matter only if every smaller value is an option.
    Nimber ceiling = 64;
    /// The values that are rare for a heap whose classes are not exchanged.
    std::vector<std::uint64_t> rare_values;
    Heap near = 0;
    Heap dense = 0;  // at least `near`
    Heap reach = 0;  // `prepare` looks for rare values no further than this

    /// Fills `batch` for heaps first..end - 1. Requires the values of all heaps below
    /// first + SplitBatch::most - near.
    void prepare(Heap first, Heap end, SplitBatch& batch, SplitScratch& scratch) const {
        std::ranges::fill(batch.words, 0);
        for (Heap i = 0; i < end - first && ceiling < range; ++i) fill_ceiling(batch.set(i));
        batch.tried.fill(near);
        Heap tried = near;
        // Takes each heap that `wants` it a step further. False if there is none.
        const auto advance = [&](const auto& wants) {
            const Heap next = step(tried);
            bool any = false;
            for (Heap heap = first; heap < end; ++heap) {
                const ValueSet set = batch.set(heap - first);
                if (batch.tried[heap - first] != tried || !wants(heap, set)) continue;
                sift(heap, tried, next, set, scratch);
                batch.tried[heap - first] = next;
                any = true;
            }
            tried = next;
            return any;
        };
        while (tried < std::min(dense, end / 2)) advance([](Heap, ValueSet) { return true; });
        for (const Heap take : takes) {
            if (take >= end || (end - take) / 2 <= dense) break;
            add_rare_splits(first - take, end - first, batch, scratch);
        }
        const auto unsettled = [this](Heap heap, ValueSet set) {
            return !looks_settled(heap, set);
        };
        while (tried < std::min(reach, end / 2) && advance(unsettled)) {
        }
    }

    /// The value of `heap`, given its prepared `set` with the options that do not split added.
    /// Raises `tried` as far as that takes. Returns `range` if the value is `ceiling` or more.
    Nimber finish(Heap heap, ValueSet set, Heap& tried, SplitScratch& scratch) const {
        sift(heap, 0, near, set, scratch);
        for (;;) {
            const Nimber value = least_absent(set);
            if (tried >= heap / 2 || value == range || !rare->classes().rare(heap, value)) {
                return value;
            }
            const Heap next = step(tried);
            sift(heap, tried, next, set, scratch);
            tried = next;
        }
    }

private:
    void fill_ceiling(ValueSet set) const {
        std::ranges::fill(set.first(range / 64).subspan(ceiling / 64), ~std::uint64_t{0});
        set[ceiling / 64] <<= ceiling % 64;
    }

    // Short steps at first, as a value that is new to the set is flagged each time that it occurs.
    [[nodiscard]] Heap step(Heap tried) const {
        const Heap least = std::clamp<Heap>(range / 2, 128, max_sifted);
        const Heap next =
            tried + std::clamp<Heap>((tried - near) * kernel.growth, least, max_sifted);
        return tried < dense && dense < next ? dense : next;
    }

    // Adds the splits with above < a <= last of what each take leaves.
    void sift(Heap heap, Heap above, Heap last, ValueSet set, SplitScratch& scratch) const {
        for (const Heap take : takes) {
            if (take >= heap) break;
            const Heap most = std::min(last, rules->largest_smaller_part(heap - take));
            if (most <= above) break;
            kernel.sift({planes, planes, above + 1, heap - take - above - 1, most - above}, set,
                        scratch.marks.data());
        }
    }

    // For i < count, adds to set i the splits of rest + i with a rare part, if both parts exceed
    // `dense`, and a few that need not be added. Requires rest + count > 2 * dense.
    void add_rare_splits(Heap rest, Heap count, SplitBatch& batch, SplitScratch& scratch) const {
        const std::size_t first = rare->count_below(dense + 1);
        const std::size_t end = std::max(first, rare->count_below(rest + count - dense));
        if (!rules->unequal) return add_partners(first, end, rest, count, batch, scratch);
        const std::size_t low = std::clamp(rare->count_below(rest / 2), first, end);
        const std::size_t high = std::clamp(rare->count_below((rest + count) / 2 + 1), low, end);
        add_partners(first, low, rest, count, batch, scratch);
        add_partners(high, end, rest, count, batch, scratch);
        for (const Heap part : rare->heaps().subspan(low, high - low)) {
            for (Heap i = 0; i < count; ++i) {
                const Heap other = rest + i - part;
                if (other != part) insert(batch.set(i), planes[part] ^ planes[other]);
            }
        }
    }

    // The same for rare heaps number first..end - 1. Those are scattered, but the partners of each
    // are consecutive; so transposing them gives each heap a row that can be sifted.
    void add_partners(std::size_t first, std::size_t end, Heap rest, Heap count, SplitBatch& batch,
                      SplitScratch& scratch) const {
        constexpr std::size_t stride = SplitScratch::stride;
        const Heap* parts = rare->heaps().data();
        Planes rows;
        rows.width = planes.width;
        rows.byte.fill(scratch.partners.data());
        rows.byte[1] += gathered_rows * stride;
        while (kernel.gather != nullptr && end - first >= 64) {
            const std::size_t left = end - first;
            const std::size_t size = left <= SplitScratch::tile
                                         ? left
                                         : std::min(SplitScratch::tile, (left - 64) / 64 * 64);
            for (Heap top = 0; top < count; top += gathered_rows) {
                for (std::size_t k = 0; k < planes.width; ++k) {
                    kernel.gather(planes.byte[k] + rest + top, {parts + first, size},
                                  scratch.partners.data() + k * gathered_rows * stride, stride);
                }
                for (Heap row = 0; row < std::min<Heap>(gathered_rows, count - top); ++row) {
                    kernel.sift({rare->values(), rows, first, row * stride + size - 1, size},
                                batch.set(top + row), scratch.marks.data());
                }
            }
            first += size;
        }
        for (Heap i = 0; i < count && first < end; ++i) {
            if (range == 64) {
                std::uint64_t members = 0;
                for (std::size_t k = first; k < end; ++k) {
                    members |= std::uint64_t{1}
                               << (rare->values().at<1>(k) ^ planes.at<1>(rest + i - parts[k]));
                }
                batch.set(i)[0] |= members;
                continue;
            }
            if (planes.width == 1) mark_partners<1>(first, end, rest + i, scratch.marks.data());
            if (planes.width == 2) mark_partners<2>(first, end, rest + i, scratch.marks.data());
            if (planes.width == 4) mark_partners<4>(first, end, rest + i, scratch.marks.data());
            kernel.collect(scratch.marks.data(), batch.set(i));
        }
    }

    template <std::size_t Width>
    void mark_partners(std::size_t first, std::size_t end, Heap rest, std::uint8_t* marks) const {
        mark_each(end - first, marks,
                  [=, parts = rare->heaps().data(), own = rare->values(), all = planes](Heap i) {
                      return own.at<Width>(first + i) ^ all.at<Width>(rest - parts[first + i]);
                  });
    }

    // Whether no rare value is absent below the first two common gaps. The near splits may yet fill
    // a gap, so this is only a guess that `finish` will have little to do.
    [[nodiscard]] bool looks_settled(Heap heap, ValueSet set) const {
        const std::uint64_t exchange = rare->classes().exchanged(heap) ? ~std::uint64_t{0} : 0;
        int gaps = 0;
        for (std::size_t word = 0; word < words; ++word) {
            const std::uint64_t absent = ~set[word];
            const std::uint64_t absent_rare = absent & (rare_values[word] ^ exchange);
            const std::uint64_t below = absent & (absent_rare - 1) & ~absent_rare;
            gaps += (below != 0 ? 1 : 0) + ((below & (below - 1)) != 0 ? 1 : 0);
            if (absent_rare != 0) break;
        }
        return gaps >= 2;
    }
};

}  // namespace grundy::detail
