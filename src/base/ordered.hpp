// Hash tables that keep the order of insertion, so that no output depends on hashes.
#pragma once

#include <tsl/ordered_map.h>
#include <tsl/ordered_set.h>

#include <vector>

namespace grundy::app {

/// An insertion moves the entries. To change one through an iterator, use `value()`.
template <class Key, class Mapped, class Hash = std::hash<Key>>
using OrderedMap =
    tsl::ordered_map<Key, Mapped, Hash, std::equal_to<Key>, std::allocator<std::pair<Key, Mapped>>,
                     std::vector<std::pair<Key, Mapped>>>;

template <class Key, class Hash = std::hash<Key>>
using OrderedSet =
    tsl::ordered_set<Key, Hash, std::equal_to<Key>, std::allocator<Key>, std::vector<Key>>;

}  // namespace grundy::app
