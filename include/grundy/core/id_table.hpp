// An open-addressing index from keys to dense ids. The keys themselves are the caller's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/core/options.hpp"

namespace grundy::detail {

/// Spreads every bit of `hash` and `word` over the result.
constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    hash = (hash + word + 1) * 0x9e3779b97f4a7c15;
    hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93;
    return hash ^ (hash >> 32);
}

class IdTable {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The id for which `matches(id)` holds; or the old `size()`, which becomes the key's id.
    /// Expected time O(1).
    template <class Matches>
    PositionId find_or_add(std::uint64_t hash, Matches&& matches) {
        if (4 * size_ >= 3 * slots_.size()) grow();
        const auto tag = static_cast<std::uint32_t>(hash >> 32);
        for (std::size_t i = home(tag);; i = (i + 1) & (slots_.size() - 1)) {
            Slot& slot = slots_[i];
            if (slot.id == vacant) {
                if (size_ == max_positions) throw LimitReached(Limit::positions);
                slot = {tag, static_cast<PositionId>(size_++)};
                return slot.id;
            }
            if (slot.tag == tag && matches(slot.id)) return slot.id;
        }
    }

private:
    static constexpr PositionId vacant = ~PositionId{0};
    struct Slot {
        std::uint32_t tag = 0;
        PositionId id = vacant;
    };

    [[nodiscard]] std::size_t home(std::uint32_t tag) const { return (tag * slots_.size()) >> 32; }

    void grow() {
        std::vector<Slot> old(slots_.empty() ? 16 : 2 * slots_.size());
        old.swap(slots_);
        for (const Slot slot : old) {
            if (slot.id == vacant) continue;
            std::size_t i = home(slot.tag);
            while (slots_[i].id != vacant) i = (i + 1) & (slots_.size() - 1);
            slots_[i] = slot;
        }
    }

    std::vector<Slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace grundy::detail
