// Sets of amounts that a move may take from a heap: finite, unbounded, or an endless sequence.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace grundy {

/// The number of tokens in a heap.
using Heap = std::uint64_t;

/// The amounts `first`..`last`, both included.
struct TakeRun {
    /// As `last`: the run never ends.
    static constexpr Heap endless = std::numeric_limits<Heap>::max();

    Heap first = 0;
    Heap last = 0;

    friend bool operator==(const TakeRun&, const TakeRun&) = default;
};

/// A set of amounts: a union of runs and of endless sequences.
class TakeSet {
public:
    /// Lists the members of a sequence up to a limit, in any order. Larger ones are ignored.
    using Sequence = std::function<std::vector<Heap>(Heap limit)>;

    TakeSet() = default;
    TakeSet(std::initializer_list<Heap> amounts) : TakeSet(std::vector<Heap>(amounts)) {}
    explicit TakeSet(const std::vector<Heap>& amounts) {
        for (const Heap amount : amounts) runs_.push_back({amount, amount});
        merge(runs_);
    }

    /// The union of `runs`, which may overlap, be empty or be endless.
    static TakeSet from_runs(std::vector<TakeRun> runs) {
        TakeSet set;
        set.runs_ = std::move(runs);
        merge(set.runs_);
        return set;
    }

    /// An endless set. `name` stands for it in `to_string`, so different sets need different names.
    static TakeSet from_sequence(std::string name, Sequence members) {
        TakeSet set;
        set.sequences_.emplace_back(std::move(name), std::move(members));
        return set;
    }

    /// 1, 4, 9, 16, ...
    static TakeSet squares() {
        return from_sequence("squares", [](Heap limit) {
            std::vector<Heap> members;
            for (Heap root = 1; root <= limit / root; ++root) members.push_back(root * root);
            return members;
        });
    }

    /// 2, 3, 5, 7, ...
    static TakeSet primes() {
        return from_sequence("primes", [](Heap limit) {
            std::vector<Heap> members;
            std::vector<bool> composite(limit + 1);
            for (Heap n = 2; n <= limit; ++n) {
                if (composite[n]) continue;
                members.push_back(n);
                if (n > limit / n) continue;
                for (Heap multiple = n * n; multiple <= limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
            return members;
        });
    }

    /// 1, 2, 3, 5, 8, ...
    static TakeSet fibonacci() {
        return from_sequence("fibonacci", [](Heap limit) {
            std::vector<Heap> members{1};
            for (Heap before = 1; members.back() <= limit && before <= limit - members.back();) {
                members.push_back(std::exchange(before, members.back()) + members.back());
            }
            return members;
        });
    }

    /// Adds the members of `other`.
    TakeSet& operator|=(const TakeSet& other) {
        if (this == &other) return *this;
        runs_.insert(runs_.end(), other.runs_.begin(), other.runs_.end());
        merge(runs_);
        sequences_.insert(sequences_.end(), other.sequences_.begin(), other.sequences_.end());
        return *this;
    }

    [[nodiscard]] bool empty() const { return runs_.empty() && sequences_.empty(); }

    [[nodiscard]] bool contains(Heap amount) const {
        const auto run = std::ranges::lower_bound(runs_, amount, {}, &TakeRun::last);
        if (run != runs_.end() && run->first <= amount) return true;
        return std::ranges::any_of(sequences_, [&](const auto& sequence) {
            return std::ranges::count(sequence.second(amount), amount) > 0;
        });
    }

    /// The largest member (0 for the empty set), or nothing if the set is endless.
    [[nodiscard]] std::optional<Heap> largest() const {
        if (!sequences_.empty() || all_from()) return std::nullopt;
        return runs_.empty() ? 0 : runs_.back().last;
    }

    /// An amount from which on every amount is a member, if one of the runs is endless.
    [[nodiscard]] std::optional<Heap> all_from() const {
        if (runs_.empty() || runs_.back().last != TakeRun::endless) return std::nullopt;
        return runs_.back().first;
    }

    /// The members up to `limit` as maximal runs, ascending.
    [[nodiscard]] std::vector<TakeRun> runs(Heap limit) const {
        std::vector<TakeRun> found;
        for (const TakeRun& run : runs_) {
            if (run.first > limit) break;
            found.push_back({run.first, std::min(run.last, limit)});
        }
        for (const auto& sequence : sequences_) {
            for (const Heap amount : sequence.second(limit)) {
                if (amount <= limit) found.push_back({amount, amount});
            }
        }
        if (!sequences_.empty()) merge(found);
        return found;
    }

    /// The members up to `limit`, ascending.
    [[nodiscard]] std::vector<Heap> members(Heap limit) const {
        std::vector<Heap> found;
        for (const TakeRun& run : runs(limit)) {
            for (Heap amount = run.first; amount < run.last; ++amount) found.push_back(amount);
            found.push_back(run.last);
        }
        return found;
    }

    /// Text such as "1,3..5,9..,squares". Sets with the same text are equal.
    friend std::string to_string(const TakeSet& set) {
        std::string text;
        for (const TakeRun& run : set.runs_) {
            text += std::to_string(run.first);
            if (run.last != run.first) text += "..";
            if (run.last != run.first && run.last != TakeRun::endless) {
                text += std::to_string(run.last);
            }
            text += ',';
        }
        for (const auto& sequence : set.sequences_) text += sequence.first + ',';
        if (!text.empty()) text.pop_back();
        return text;
    }

private:
    static void merge(std::vector<TakeRun>& runs) {
        std::erase_if(runs, [](const TakeRun& run) { return run.first > run.last; });
        std::ranges::sort(runs, {}, &TakeRun::first);
        std::size_t kept = 0;
        for (const TakeRun run : runs) {
            if (kept > 0 && (run.first == 0 || run.first - 1 <= runs[kept - 1].last)) {
                runs[kept - 1].last = std::max(runs[kept - 1].last, run.last);
            } else {
                runs[kept++] = run;
            }
        }
        runs.resize(kept);
    }

    std::vector<TakeRun> runs_;  // ascending, with gaps between them
    std::vector<std::pair<std::string, Sequence>> sequences_;
};

}  // namespace grundy
