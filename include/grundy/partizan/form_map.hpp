// A hash table from keys to canonical forms, for interning and for remembering results.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "grundy/core/budget.hpp"

namespace grundy::detail {

/// Names a canonical form within one FormTable: equal games have equal ids.
using FormId = std::uint32_t;
inline constexpr FormId no_form = ~FormId{0};

/// Folds `word` into `hash`. The high bits are the well-mixed ones.
constexpr std::uint64_t fold_hash(std::uint64_t hash, std::uint64_t word) {
    return ((hash >> 29) ^ hash ^ word) * 0x9E3779B97F4A7C15;
}

/// Open addressing over whole keys. `Key` has `==` and `hash()`. Expected time O(1).
template <class Key>
class FormMap {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The form stored under `key`, or no_form.
    [[nodiscard]] FormId find(const Key& key) const { return slots_[locate(key)].form; }

    /// Requires that `key` is absent.
    [[gnu::noinline]] void insert(const Key& key, FormId form, const Budget& budget) {
        if (5 * size_ >= 3 * slots_.size()) grow(budget);
        slots_[locate(key)] = {key, form};
        ++size_;
    }

private:
    struct Slot {
        Key key{};
        FormId form = no_form;
    };

    [[nodiscard]] std::size_t locate(const Key& key) const {
        std::size_t at = key.hash() >> shift_;
        while (slots_[at].form != no_form && !(slots_[at].key == key)) {
            at = (at + 1) & (slots_.size() - 1);
        }
        return at;
    }

    void grow(const Budget& budget) {
        budget.reserve(2 * slots_.size() * sizeof(Slot));
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        --shift_;
        for (const Slot& slot : old) {
            if (slot.form != no_form) slots_[locate(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    int shift_ = 64 - 6;
    std::size_t size_ = 0;
};

}  // namespace grundy::detail
