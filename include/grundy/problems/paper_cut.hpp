// Cut along a grid line of a sheet, opening at least one new unit; a player with no move loses.
// Source: Codeforces 277C. See docs/problems/paper-cut.md.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/core/nimber.hpp"
#include "grundy/problems/detail/radix_sort.hpp"

namespace grundy::problems::paper_cut {

/// A cut from (xb, yb) to (xe, ye). The ends may come in either order.
struct Cut {
    std::int64_t xb = 0;
    std::int64_t yb = 0;
    std::int64_t xe = 0;
    std::int64_t ye = 0;
};

struct Solution {
    bool first_wins = false;
    std::optional<Cut> move;  ///< A winning cut, when the first player has one.
    Nimber nim_sum = 0;       ///< The Grundy value of the whole game.
    Nimber heap = 0;          ///< The whole units on the winning cut's line, before it is made.
};

/// A grid line: x = `at` if it is vertical, otherwise y = `at`.
struct Line {
    bool vertical = false;
    std::int64_t at = 0;
};

/// Why `cut` is not a cut along an inner line of an n by m sheet; empty if it is one.
constexpr std::string_view flaw(std::int64_t n, std::int64_t m, const Cut& cut) {
    const auto within = [](std::int64_t at, std::int64_t size) { return 0 <= at && at <= size; };
    if (!within(cut.xb, n) || !within(cut.xe, n) || !within(cut.yb, m) || !within(cut.ye, m)) {
        return "leaves the sheet";
    }
    const bool vertical = cut.xb == cut.xe;
    if (vertical == (cut.yb == cut.ye)) {
        return vertical ? "has no length" : "is neither horizontal nor vertical";
    }
    // A cut along the border lies wholly at one extreme, and no other cut does.
    if ((cut.xb | cut.xe) == 0 || (cut.yb | cut.ye) == 0 || std::min(cut.xb, cut.xe) == n ||
        std::min(cut.yb, cut.ye) == m) {
        return "runs along the border";
    }
    return {};
}

/// An n by m sheet whose cuts are given one by one. A narrower `Coordinate` saves memory.
template <std::signed_integral Coordinate = std::int64_t>
class Sheet {
public:
    /// Throws std::invalid_argument unless n >= 1 and m >= 1.
    Sheet(Coordinate n, Coordinate m) : n_(n), m_(m) {
        if (n < 1 || m < 1) throw std::invalid_argument("a sheet needs n >= 1 and m >= 1");
    }

    /// Makes room for this many cuts.
    void reserve(std::size_t cuts) {
        for (std::vector<Segment>& segments : segments_) segments.reserve(cuts);
    }

    /// Time O(1). Throws std::invalid_argument for a cut that has a `flaw`.
    void add(const Cut& cut) {
        if (const std::string_view why = flaw(n_, m_, cut); !why.empty()) {
            throw std::invalid_argument("the cut " + std::string(why));
        }
        // Indexing spares a branch that no processor could predict.
        const std::array<std::int64_t, 2> low{std::min(cut.xb, cut.xe), std::min(cut.yb, cut.ye)};
        const std::size_t along = cut.xb == cut.xe ? 1 : 0;
        Segment& segment = segments_[along].emplace_back();
        segment.line = static_cast<Coordinate>(low[1 - along]);
        segment.from = static_cast<Coordinate>(low[along]);
        segment.to =
            static_cast<Coordinate>(low[along] + std::abs((cut.xb - cut.xe) + (cut.yb - cut.ye)));
        sorted_ = false;
    }

    /// Calls `visit(line, whole_units)` for each line that has a cut, vertical lines first and
    /// each kind in increasing order. Time O(k) for k cuts.
    template <std::invocable<Line, Nimber> Visit>
    void for_each_cut_line(Visit visit) {
        sort();
        for (const bool vertical : {true, false}) {
            for (std::span<const Segment> rest = segments(vertical); !rest.empty();) {
                const Coordinate at = rest.front().line;
                Coordinate whole = length(vertical);
                for (Coordinate reached = 0; !rest.empty() && rest.front().line == at;) {
                    const Coordinate to = std::max(reached, rest.front().to);
                    whole -= to - std::max(reached, rest.front().from);
                    reached = to;
                    rest = rest.subspan(1);
                }
                visit(Line{vertical, at}, static_cast<Nimber>(whole));
            }
        }
    }

    /// Solves the game on the cuts added so far. Time O(k) for k cuts.
    Solution solve() {
        // Each inner line is a Nim heap of its whole units. Start from an uncut sheet.
        Solution solution;
        for (const bool vertical : {true, false}) {
            if (length(!vertical) % 2 == 0) solution.nim_sum ^= uncut(vertical);
        }
        std::array<std::int64_t, 2> untouched{1, 1};
        for_each_cut_line([&](Line line, Nimber heap) {
            solution.nim_sum ^= uncut(line.vertical) ^ heap;
            if (untouched[line.vertical] == line.at) ++untouched[line.vertical];
        });
        if (solution.nim_sum == 0) return solution;

        solution.first_wins = true;
        const auto consider = [&](Line line, Nimber heap) {
            if (solution.move || (heap ^ solution.nim_sum) >= heap) return;
            solution.heap = heap;
            solution.move = opening(line, heap - (heap ^ solution.nim_sum));
        };
        for (const bool vertical : {true, false}) {
            const Line line{vertical, untouched[vertical]};
            if (line.at < length(!vertical)) consider(line, uncut(vertical));
        }
        if (!solution.move) for_each_cut_line(consider);
        return solution;
    }

private:
    struct Segment {
        Coordinate line;
        Coordinate from;
        Coordinate to;
    };

    [[nodiscard]] Coordinate length(bool vertical) const { return vertical ? m_ : n_; }
    [[nodiscard]] Nimber uncut(bool vertical) const {
        return static_cast<Nimber>(length(vertical));
    }
    [[nodiscard]] std::span<const Segment> segments(bool vertical) const {
        return segments_[vertical ? 1 : 0];
    }

    void sort() {
        if (sorted_) return;
        std::vector<Segment> scratch;
        scratch.reserve(std::max(segments_[0].size(), segments_[1].size()));
        for (std::vector<Segment>& list : segments_) {
            problems::detail::radix_sort(list, scratch, [](const Segment& s) { return s.from; });
            problems::detail::radix_sort(list, scratch, [](const Segment& s) { return s.line; });
        }
        sorted_ = true;
    }

    /// The cut from the edge of the sheet that opens exactly `units` on `line`.
    [[nodiscard]] Cut opening(Line line, Nimber units) const {
        auto left = static_cast<std::int64_t>(units);
        std::int64_t reached = 0;
        const std::span<const Segment> all = segments(line.vertical);
        auto cut = std::ranges::lower_bound(all, line.at, {}, &Segment::line);
        for (; cut != all.end() && cut->line == line.at; ++cut) {
            const std::int64_t gap = std::max<std::int64_t>(0, cut->from - reached);
            if (left <= gap) break;
            left -= gap;
            reached = std::max<std::int64_t>(reached, cut->to);
        }
        const std::int64_t end = reached + left;
        return line.vertical ? Cut{line.at, 0, line.at, end} : Cut{0, line.at, end, line.at};
    }

    Coordinate n_;
    Coordinate m_;
    std::array<std::vector<Segment>, 2> segments_;  // Horizontal, then vertical.
    bool sorted_ = true;                            // By line, then by `from`.
};

/// Time O(k) for k cuts. Throws std::invalid_argument if n < 1, m < 1 or a cut has a `flaw`.
inline Solution solve(std::int64_t n, std::int64_t m, std::span<const Cut> cuts) {
    Sheet<> sheet(n, m);
    for (const Cut& cut : cuts) sheet.add(cut);
    return sheet.solve();
}

/// Whether `move` is legal and wins after `cuts`. Time and requirements are those of `solve`.
inline bool is_winning_cut(std::int64_t n, std::int64_t m, std::span<const Cut> cuts,
                           const Cut& move) {
    Sheet<> sheet(n, m);
    for (const Cut& cut : cuts) sheet.add(cut);
    if (!flaw(n, m, move).empty() || !sheet.solve().first_wins) return false;
    // A cut that opens nothing leaves the sum as it was, so it fails this test too.
    sheet.add(move);
    return !sheet.solve().first_wins;
}

}  // namespace grundy::problems::paper_cut
