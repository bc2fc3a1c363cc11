#include "analysis/heap_table.hpp"

#include <algorithm>
#include <charconv>

#include "base/big_integer.hpp"
#include "engine/heap_check.hpp"
#include "engine/heap_game.hpp"
#include "engine/native/compile_rules.hpp"
#include "grundy/heap/sparse_space.hpp"

namespace grundy::app {

std::unique_ptr<HeapTable> HeapTable::open(Worker& worker, const Ranges& ranges,
                                           const Settings& settings) {
    if (!ranges.plain || ranges.names.size() != 1 || ranges.names != ranges.file.position_names ||
        ranges.file.parameters.find(ranges.names[0]) != nullptr || settings.outcome_only ||
        settings.engine == EngineKind::python) {
        return nullptr;
    }
    const Value& first = ranges.first.at(ranges.names[0]);
    const Value& last = ranges.last.at(ranges.names[0]);
    if (!first.is_small_integer() || !last.is_small_integer() || first.integer() < 0 ||
        first.integer() > last.integer()) {
        return nullptr;
    }
    auto table = std::make_unique<HeapTable>(first.integer(), last.integer());
    table->game_ = Game::open(worker, ranges.file, ranges.last, settings.misere);
    table->heaps_ = HeapGame::open(*table->game_, settings, {Value::tuple({last})});
    if (!table->heaps_) return nullptr;
    try {
        table->heaps_->reach(table->last_);
        const auto value = std::bind_front(&HeapGame::known_value, table->heaps_.get());
        if (!heap_values_follow(*table->game_, settings, table->last_, value)) return nullptr;
    } catch (const NativeGaveUp&) {
        return nullptr;
    }
    return table;
}

HeapTable::HeapTable(Heap first, Heap last) : first_(first), last_(last) {}

HeapTable::~HeapTable() = default;

HeapSummary HeapTable::summary() const {
    HeapGame& heaps = *heaps_;
    // Values that rise for ever cannot be counted by their period.
    if (heaps.period() && heaps.period()->saltus != 0) heaps.extend(last_ + 1);
    // Heaps from `repeating` on are counted through their first period.
    const std::optional<Period> period =
        last_ < heaps.values().size() ? std::nullopt : heaps.period();
    const Heap repeating = period ? std::clamp(period->preperiod, first_, last_ + 1) : last_ + 1;
    const Heap length = period ? period->period : 1;
    const Heap end = std::min(last_ + 1, repeating + length);
    const auto later = [&](Heap heap) { return heap < repeating ? 0 : (last_ - heap) / length; };

    std::vector<std::uint64_t> counts(heaps.values().largest() + 1);
    HeapSummary summary;
    summary.heaps = last_ - first_ + 1;
    summary.largest_at = first_;
    for (Heap heap = first_; heap < end; ++heap) {
        const Nimber value = heaps.value(heap);
        counts[value] += 1 + later(heap);
        if (value <= summary.largest) continue;
        summary.largest = value;
        summary.largest_at = heap;
    }
    counts.resize(summary.largest + 1);
    summary.zero_count = counts[0];
    summary.rare_mask = best_mask(counts);
    mpz_class sum;
    for (Nimber value = 0; value < counts.size(); ++value) {
        sum += mpz_class(counts[value]) * value;
        if (counts[value] == 0 || !is_rare(value, summary.rare_mask)) continue;
        summary.rare_count += counts[value];
        summary.rare_values.push_back(value);
    }
    summary.sum = to_value(sum);
    for (Heap heap = end; heap-- > first_ && (!summary.last_rare || heap >= repeating);) {
        if (!is_rare(heaps.value(heap), summary.rare_mask)) continue;
        summary.last_rare = std::max(summary.last_rare.value_or(0), heap + later(heap) * length);
    }
    return summary;
}

void HeapTable::write_bfile(const std::function<void(std::string_view)>& sink) const {
    constexpr Heap lines = 4096;
    constexpr std::size_t max_digits = 20;
    std::string text(lines * 2 * (max_digits + 1), '\0');
    for (Heap first = first_; first <= last_; first += lines) {
        char* end = text.data();
        for (Heap heap = first; heap <= std::min(last_, first + lines - 1); ++heap) {
            end = std::to_chars(end, end + max_digits, heap).ptr;
            *end++ = ' ';
            end = std::to_chars(end, end + max_digits, heaps_->value(heap)).ptr;
            *end++ = '\n';
        }
        sink({text.data(), end});
        heaps_->budget().check();
    }
}

}  // namespace grundy::app
