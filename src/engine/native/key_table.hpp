// Numbers keys in the order in which they are met.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/native/key_layout.hpp"
#include "engine/native/pages.hpp"
#include "grundy/core/options.hpp"

namespace grundy::app {

/// A key is given as compiled rules write it: one short word, or a header and its words.
/// A position with a short key takes 24 to 32 bytes here.
class KeyTable {
public:
    using Word = native::u64;
    using Id = detail::PositionId;

    explicit KeyTable(const Budget& budget);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    [[nodiscard]] bool has_long_keys() const { return pool_.size() != 0; }

    /// The words of a key, and one more that may be read. `room` holds them if the key is short.
    const Word* words(Id id, std::array<Word, 2>& room) const {
        room = {entries_[id], 0};
        return room[0] < native::long_key ? room.data() : long_words(room[0]) + 1;
    }

    /// How many words `words` gives, with the one more.
    [[nodiscard]] std::size_t word_count(Id id) const {
        return std::max<std::size_t>(length(key_of(id)), 2);
    }

    static std::size_t length(const Word* key) {
        return *key < native::long_key ? 1 : 1 + (*key - native::long_key);
    }

    [[nodiscard]] native::Buckets buckets() const {
        return {reinterpret_cast<const char*>(&buckets_[0]), buckets_.size()};
    }
    void prefetch(const Word* key) const { buckets().prefetch(print(key)); }

    /// Expected time O(1).
    Id intern(const Word* key) {
        if (*key < native::long_key) {
            const Word mark = *key + 1;
            const Bucket& bucket = buckets_[home(mark)];
            std::uint32_t found = 0;
#pragma GCC unroll 5
            for (std::size_t i = 0; i < bucket_size; ++i) {
                found |=
                    (bucket.ids[i] + 1) & -static_cast<std::uint32_t>(bucket.prints[i] == mark);
            }
            if (found != 0) return found - 1;
        }
        return search(key);
    }

    /// Appends the options that compiled rules wrote, with ids for their keys. `fetched`: the
    /// buckets of the short keys have been asked for.
    void number(std::span<const Word> options, bool fetched, detail::OptionWords& words);

    /// Gives every id the key that `new_key` makes of its words. They must stay distinct.
    /// If it throws, nothing has changed.
    template <class NewKey>
    void rewrite(NewKey&& new_key) {
        Pages<Word> entries(budget_);
        Pages<Word> pool(budget_);
        std::array<Word, 2> room{};
        for (Id id = 0; id < size(); ++id) entries.push_back(entry(new_key(words(id, room)), pool));
        entries_.swap(entries);
        pool_.swap(pool);
        std::fill_n(&buckets_[0], buckets_.size(), Bucket{});
        place_all();
    }

private:
    static constexpr std::size_t bucket_size = 5;
    /// One cache line. A print is a short key plus one, or a long key's hash; 0 marks a free slot.
    struct alignas(64) Bucket {
        std::array<Word, bucket_size> prints;
        std::array<Id, bucket_size> ids;
        std::uint32_t used;
    };

    static Word print(const Word* key) {
        return *key < native::long_key ? *key + 1 : long_print(key);
    }
    static Word long_print(const Word* key);
    [[nodiscard]] std::size_t home(Word mark) const { return buckets().home(mark); }
    [[nodiscard]] const Word* long_words(Word entry) const {
        return &pool_[entry - native::long_key];
    }
    [[nodiscard]] const Word* key_of(Id id) const {
        return entries_[id] < native::long_key ? &entries_[id] : long_words(entries_[id]);
    }
    static Word entry(const Word* key, Pages<Word>& pool);
    Id search(const Word* key);
    void place(Word mark, Id id);
    void place_all();

    const Budget& budget_;
    Pages<Bucket> buckets_;
    Pages<Word> entries_;  ///< a short key, or `long_key` plus the place of a long one in the pool
    Pages<Word> pool_;
};

}  // namespace grundy::app
