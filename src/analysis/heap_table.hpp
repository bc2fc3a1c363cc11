// The values of a range of heaps, summed up or streamed without an object for each.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/sweep.hpp"
#include "grundy/core/nimber.hpp"
#include "grundy/heap/take_set.hpp"
#include "rules/game.hpp"

namespace grundy::app {

class HeapGame;

/// The figures that are published for a heap game. A heap is rare if `value & rare_mask` has an
/// even number of 1 bits; the mask is the least of those that make the fewest heaps of the range
/// rare.
struct HeapSummary {
    Heap heaps = 0;
    Nimber largest = 0;
    Heap largest_at = 0;
    Heap zero_count = 0;
    Value sum;  ///< an integer of any size
    Nimber rare_mask = 0;
    Heap rare_count = 0;
    std::optional<Heap> last_rare;
    std::vector<Nimber> rare_values;  ///< those that occur, ascending
};

class HeapTable {
public:
    /// Computes the heaps, or their period where --method allows. Null unless the one range is the
    /// heap of a take-and-break game, with no `start` or `valid` between, and values are wanted.
    static std::unique_ptr<HeapTable> open(Worker& worker, const Ranges& ranges,
                                           const Settings& settings);

    HeapTable(Heap first, Heap last);
    ~HeapTable();

    [[nodiscard]] HeapSummary summary() const;

    /// Gives `sink` a line "heap value" for each heap, in large pieces.
    void write_bfile(const std::function<void(std::string_view)>& sink) const;

private:
    std::unique_ptr<Game> game_;
    std::unique_ptr<HeapGame> heaps_;
    Heap first_;
    Heap last_;
};

}  // namespace grundy::app
