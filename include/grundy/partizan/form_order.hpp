// The partial order of canonical forms: G <= H unless some G^L >= H or some H^R <= G.
#pragma once

#include <cstdint>
#include <vector>

#include "grundy/partizan/form_table.hpp"

namespace grundy::detail {

/// What the sections of G and H say about G <= H.
enum class Finding : std::uint8_t { no, yes, open };

constexpr Finding compare_sections(Section g_left, Section g_right, Section h_left,
                                   Section h_right) {
    if (g_left > h_left || g_right > h_right) return Finding::no;
    if (g_left < h_right) return Finding::yes;  // a number lies between them
    // Had either been a number, it would have been the number between.
    return g_left < g_right || h_left < h_right ? Finding::no : Finding::open;
}

class FormOrder {
public:
    explicit FormOrder(FormTable& table) : table_(table) {}

    /// Whether g <= h. Time O(1) if their stops decide it, else at worst one step for each pair
    /// of their positions.
    bool at_most(FormId g, FormId h) {
        if (g == h) return true;
        const Finding finding = compare_sections(table_.left_section(g), table_.right_section(g),
                                                 table_.left_section(h), table_.right_section(h));
        return finding == Finding::open ? search(g, h) : finding == Finding::yes;
    }

    /// Whether `player` likes h at least as much as g.
    bool no_better(Player player, FormId g, FormId h) {
        return player == Player::left ? at_most(g, h) : at_most(h, g);
    }

private:
    static constexpr std::size_t max_entries = std::size_t{1} << 24;

    bool search(FormId g, FormId h) {
        if (table_.is_compact(g) && table_.is_compact(h)) {
            const NumberUpStar low = table_.compact(g);
            const NumberUpStar high = table_.compact(h);
            return is_nonnegative(high.ups - low.ups, high.star ^ low.star);
        }
        const std::uint64_t pair = std::uint64_t{g} << 32 | h;
        if (const std::uint64_t known = entry(pair); known >> 1 == pair) return (known & 1U) != 0;
        const bool holds = by_definition(g, h);
        if (++misses_ > cache_.size() && cache_.size() < max_entries) grow();
        entry(pair) = pair << 1 | (holds ? 1U : 0U);
        return holds;
    }

    bool by_definition(FormId g, FormId h) {
        const FormTable::Descent descent(table_);
        for (const FormId option : table_.options(g, Player::left)) {
            if (at_most(h, option)) return false;
        }
        for (const FormId option : table_.options(h, Player::right)) {
            if (at_most(option, g)) return false;
        }
        return true;
    }

    std::uint64_t& entry(std::uint64_t pair) { return cache_[fold_hash(0, pair) >> shift_]; }

    [[gnu::noinline]] void grow() {
        misses_ = 0;
        if (2 * cache_.size() * sizeof(std::uint64_t) > table_.budget().memory_limit() / 4) return;
        const auto old = std::exchange(cache_, std::vector<std::uint64_t>(2 * cache_.size()));
        --shift_;
        for (const std::uint64_t known : old) entry(known >> 1) = known;
    }

    FormTable& table_;
    // An entry is a whole pair of ids and its answer; a newer one overwrites it.
    std::vector<std::uint64_t> cache_ = std::vector<std::uint64_t>(1U << 10);
    int shift_ = 64 - 10;
    std::size_t misses_ = 0;
};

}  // namespace grundy::detail
