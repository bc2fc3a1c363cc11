// Sets, which are sorted arrays, and dicts.
#pragma once

#include "sequences.hpp"

namespace grundy::native {

/// How many members precede `item`.
template <class T>
GRUNDY_INLINE i64 rank_in(Set<T> set, T item) {
    i64 low = 0;
    for (i64 size = set.size; size > 0;) {
        const i64 half = size / 2;
        low += (size - half) & -i64(precedes(set.data[low + half], item));
        size = half;
    }
    return low;
}
template <class T>
bool has_member(Set<T> set, T item) {
    if (is_flat<T> && set.size <= (__is_class(T) ? 6 : 16)) {
        bool found = false;
        for (i64 i = 0; i < set.size; ++i) found |= equal(set.data[i], item);
        return found;
    }
    const i64 rank = rank_in(set, item);
    return rank < set.size && equal(set.data[rank], item);
}
template <class T>
bool is_subset(Set<T> a, Set<T> b) {
    i64 i = 0;
    for (i64 j = 0; i < a.size && a.size - i <= b.size - j; ++j) i += equal(a.data[i], b.data[j]);
    return i == a.size;
}
template <class T>
bool is_proper_subset(Set<T> a, Set<T> b) {
    return a.size < b.size && is_subset(a, b);
}

/// The slot that holds `key`, or the empty one where it belongs.
template <class K, class V>
GRUNDY_INLINE unsigned& slot_of(Dict<K, V> dict, K key) {
    const u64 mask = ~0ULL >> dict->shift;
    for (u64 i = hash(0, key) >> dict->shift;; i = (i + 1) & mask) {
        unsigned& slot = dict->slots[i];
        if (slot == 0 || equal(dict->data[slot - 1].first, key)) return slot;
    }
}
template <class K, class V>
GRUNDY_INLINE V* lookup(Dict<K, V> dict, K key) {
    const unsigned slot = slot_of(dict, key);
    return slot == 0 ? nullptr : &dict->data[slot - 1].rest.first;
}

struct Tables : Sequences {
    /// Reuses the room of `items`.
    template <class T>
    Set<T> as_set(Seq<T> items) {
        if (is_flat<T> && items.size <= 4) {
            insertion_sort(items.data, items.size, [](T a, T b) { return precedes(a, b); });
        } else {
            sort(items, false);
        }
        i64 size = 0;
        for (i64 i = 0; i < items.size; ++i) {
            if (size == 0 || !equal(items.data[size - 1], items.data[i])) {
                items.data[size++] = items.data[i];
            }
        }
        return {items.data, size};
    }

    template <class T>
    Set<T> set_union(Set<T> a, Set<T> b) {
        return merged<true, true, true>(a, b);
    }
    template <class T>
    Set<T> set_intersection(Set<T> a, Set<T> b) {
        return merged<false, true, false>(a, b);
    }
    template <class T>
    Set<T> set_difference(Set<T> a, Set<T> b) {
        return merged<true, false, false>(a, b);
    }
    template <class T>
    Set<T> set_symmetric(Set<T> a, Set<T> b) {
        return merged<true, false, true>(a, b);
    }

    template <class T>
    void insert(LiveSet<T> set, T item) {
        const i64 rank = rank_in(view(set), item);
        if (rank == set->size || !equal(set->data[rank], item))
            splice(set, rank, rank, Seq<T>{&item, 1});
    }
    template <class T>
    bool erase(LiveSet<T> set, T item) {
        const i64 rank = rank_in(view(set), item);
        if (rank == set->size || !equal(set->data[rank], item)) return false;
        splice(set, rank, rank + 1, Seq<T>{});
        return true;
    }
    template <class T>
    void clear(Buffer<T>* buffer) {
        buffer->size = 0;
    }

    template <class K, class V>
    Dict<K, V> new_dict() {
        constexpr int capacity = 32;
        const Dict<K, V> dict = allocate<Table<K, V>>(1);
        *dict = {
            {allocate<Rec<K, V>>(capacity), 0, capacity}, allocate<unsigned>(4 * capacity), 57, 0};
        __builtin_memset(dict->slots, 0, 4 * capacity * sizeof(unsigned));
        return dict;
    }
    template <class K, class V>
    GRUNDY_INLINE void store(Dict<K, V> dict, K key, V value) {
        if (GRUNDY_RARELY(dict->size == dict->capacity)) enlarge(dict);
        unsigned& slot = slot_of(dict, key);
        if (slot == 0) {
            dict->data[dict->size].first = key;
            slot = ++dict->size;
            ++dict->version;
        }
        dict->data[slot - 1].rest.first = value;
    }
    /// Time O(size).
    template <class K, class V>
    bool erase(Dict<K, V> dict, K key) {
        const i64 slot = slot_of(dict, key);
        if (slot == 0) return false;
        splice(dict, slot - 1, slot, Seq<Rec<K, V>>{});
        reindex(dict);
        return true;
    }
    template <class K, class V>
    void clear(Dict<K, V> dict) {
        dict->size = 0;
        reindex(dict);
    }

private:
    template <bool only_in_a, bool in_both, bool only_in_b, class T>
    Set<T> merged(Set<T> a, Set<T> b) {
        T* const data = allocate<T>(a.size + (only_in_b ? b.size : 0));
        T* to = data;
        i64 i = 0;
        for (i64 j = 0; j < b.size; ++j) {
            const T item = b.data[j];
            for (; i < a.size && precedes(a.data[i], item); ++i) {
                if (only_in_a) *to++ = a.data[i];
            }
            if (i < a.size && equal(a.data[i], item)) {
                if (in_both) *to++ = a.data[i];
                ++i;
            } else if (only_in_b) {
                *to++ = item;
            }
        }
        if (only_in_a) to = copy_to_newest(to, a.data + i, a.size - i);
        return {data, to - data};
    }

    template <class K, class V>
    GRUNDY_OUTLINE void enlarge(Dict<K, V> dict) {
        const auto* const old = dict->data;
        dict->capacity *= 2;
        dict->data = allocate<Rec<K, V>>(dict->capacity);
        copy_to_newest(dict->data, old, dict->size);
        dict->slots = allocate<unsigned>(4 * i64(dict->capacity));
        --dict->shift;
        const int version = dict->version;
        reindex(dict);
        dict->version = version;
    }
    template <class K, class V>
    GRUNDY_OUTLINE void reindex(Dict<K, V> dict) {
        __builtin_memset(dict->slots, 0, 4 * sizeof(unsigned) * dict->capacity);
        for (int i = 0; i < dict->size; ++i) slot_of(dict, dict->data[i].first) = i + 1;
        ++dict->version;
    }
};

}  // namespace grundy::native
