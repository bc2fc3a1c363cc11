// Numbers a game's own positions.
#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <ranges>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "grundy/core/id_table.hpp"

namespace grundy::detail {

template <class T>
concept HasStandardHash = requires(const T& value) {
    std::hash<T>{}(value);
};

template <class T>
concept TupleLike = requires {
    std::tuple_size<T>::value;
};

/// Whether `hash_position` gives equal values equal hashes. An unordered container does not
/// qualify.
template <class T>
constexpr bool can_hash() {
    if constexpr (HasStandardHash<T>) {
        return true;
    } else if constexpr (std::ranges::range<T>) {
        return !requires { typename T::hasher; }
        &&can_hash<std::ranges::range_value_t<T>>();
    } else if constexpr (TupleLike<T>) {
        return []<std::size_t... i>(std::index_sequence<i...>) {
            return (can_hash<std::remove_cv_t<std::tuple_element_t<i, T>>>() && ...);
        }
        (std::make_index_sequence<std::tuple_size_v<T>>());
    } else {
        return false;
    }
}

template <class T>
std::uint64_t hash_position(const T& value) {
    std::uint64_t hash = 0;
    if constexpr (HasStandardHash<T>) {
        hash = mix_hash(hash, std::hash<T>{}(value));
    } else if constexpr (std::ranges::range<T>) {
        for (const auto& item : value) hash = mix_hash(hash, hash_position(item));
    } else {
        std::apply(
            [&](const auto&... items) { ((hash = mix_hash(hash, hash_position(items))), ...); },
            value);
    }
    return hash;
}

/// Hashes what has a std::hash, and pairs, tuples and containers of such. Any other position, such
/// as a struct, needs `<` and costs O(log n).
template <class Position>
class PositionTable {
public:
    [[nodiscard]] std::size_t size() const { return positions_.size(); }
    /// The reference stays valid as the table grows.
    const Position& operator[](PositionId id) const { return positions_[id]; }

    PositionId intern(const Position& position) {
        PositionId id = 0;
        if constexpr (hashed) {
            id = ids_.find_or_add(hash_position(position),
                                  [&](PositionId known) { return positions_[known] == position; });
        } else {
            if (size() == max_positions) throw LimitReached(Limit::positions);
            id = ids_.try_emplace(position, static_cast<PositionId>(size())).first->second;
        }
        if (id == size()) positions_.push_back(position);
        return id;
    }

private:
    static constexpr bool hashed = can_hash<Position>();
    static_assert(
        hashed || requires(const Position& a, const Position& b) { a < b; },
        "give the position `auto operator<=>(const Position&) const = default;`");

    std::deque<Position> positions_;
    std::conditional_t<hashed, IdTable, std::map<Position, PositionId>> ids_;
};

}  // namespace grundy::detail
