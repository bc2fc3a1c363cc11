#include "engine/native/key_table.hpp"

#include <algorithm>

#include "grundy/core/id_table.hpp"

namespace grundy::app {
namespace {

void append_header(detail::OptionWords& words, KeyTable::Word header, KeyTable::Word points) {
    const bool again = (header & native::option_again) != 0;
    words.push_back(detail::compound_bit | (again ? detail::again_bit : 0) |
                    (points != 0 ? detail::points_bit : 0) | static_cast<std::uint32_t>(header));
    if (points == 0) return;
    words.push_back(static_cast<std::uint32_t>(points));
    words.push_back(static_cast<std::uint32_t>(points >> 32));
}

}  // namespace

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

void KeyTable::number(std::span<const Word> options, bool fetched, detail::OptionWords& words) {
    constexpr std::size_t surely_cached = 256;
    constexpr int ahead = 16;
    const Word* const end = options.data() + options.size();
    const bool needless = fetched && options.size() <= surely_cached && !has_long_keys();
    const Word* next = needless ? end : options.data();
    const auto fetch = [&] {
        if (*next >= native::option_header) {
            next += 2;
        } else {
            prefetch(next);
            next += length(next);
        }
    };
    for (int i = 0; i < ahead && next != end; ++i) fetch();
    for (const Word* at = options.data(); at != end;) {
        if (next != end) fetch();
        if (*at < native::long_key) {
            words.push_back(intern(at++));
        } else if (*at < native::option_header) {
            words.push_back(intern(at));
            at += length(at);
        } else {
            append_header(words, at[0], at[1]);
            at += 2;
        }
    }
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
