#include "engine/native/key_table.hpp"

#include <algorithm>

#include "grundy/core/id_table.hpp"

namespace grundy::app {

KeyTable::KeyTable(const Budget& budget)
    : budget_(budget), buckets_(budget), entries_(budget), pool_(budget) {
    buckets_.assign_zeros(256);
}

KeyTable::Word KeyTable::long_print(const Word* key) {
    std::uint64_t hash = 0;
    for (const Word word : std::span(key, length(key)).subspan(1))
        hash = detail::mix_hash(hash, word);
    return hash | native::option_header;
}

KeyTable::Word KeyTable::entry(const Word* key, Pages<Word>& pool) {
    if (*key < native::long_key) return *key;
    const std::size_t place = pool.size();
    for (const Word word : std::span(key, length(key))) pool.push_back(word);
    return native::long_key + place;
}

KeyTable::Id KeyTable::search(const Word* key) {
    const Word mark = print(key);
    for (std::size_t at = home(mark);; at = at + 1 == buckets_.size() ? 0 : at + 1) {
        const Bucket& bucket = buckets_[at];
        for (std::size_t i = 0; i < bucket_size; ++i) {
            if (bucket.prints[i] != mark) continue;
            if (*key < native::long_key) return bucket.ids[i];
            const Word* const known = key_of(bucket.ids[i]);
            if (*known == *key && std::equal(key, key + length(key), known)) return bucket.ids[i];
        }
        if (bucket.used < bucket_size) break;
    }
    if (size() == detail::max_positions) throw LimitReached(Limit::positions);
    // A small table is kept sparse, which is faster and costs little.
    const bool small = buckets_.size() < (1 << 18);
    if (size() >= buckets_.size() * (small ? 3 : 4)) {
        buckets_.assign_zeros(small ? 2 * buckets_.size() : buckets_.size() + buckets_.size() / 2);
        place_all();
    }
    const auto id = static_cast<Id>(size());
    entries_.push_back(entry(key, pool_));
    place(mark, id);
    return id;
}

void KeyTable::place(Word mark, Id id) {
    std::size_t at = home(mark);
    while (buckets_[at].used == bucket_size) at = at + 1 == buckets_.size() ? 0 : at + 1;
    Bucket& bucket = buckets_[at];
    bucket.prints[bucket.used] = mark;
    bucket.ids[bucket.used++] = id;
}

/// Fills empty buckets from the entries, so that the old buckets can go before the new ones come.
void KeyTable::place_all() {
    constexpr Id ahead = 16;
    for (Id id = 0; id < size(); ++id) {
        if (id + ahead < size()) prefetch(key_of(id + ahead));
        place(print(key_of(id)), id);
    }
}

}  // namespace grundy::app
