// The types that a field may have, and their words; abi.hpp gives the format.
#pragma once

#include <concepts>
#include <cstddef>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "grundy/rules/detail/abi.hpp"

namespace grundy::detail::fields {

using abi::Kind;
using abi::Word;

#ifdef __SIZEOF_INT128__
__extension__ using Unsigned128 = unsigned __int128;
__extension__ using Signed128 = __int128;
template <class T>
concept Wide = std::same_as<T, Unsigned128> || std::same_as<T, Signed128>;
#else
template <class T>
concept Wide = false;
#endif

template <class T>
concept Scalar = std::integral<T> || std::is_enum_v<T> || Wide<T>;
template <class T>
concept Range = std::ranges::range<T>;
template <class T>
concept HasTupleSize = requires {
    std::tuple_size<T>::value;
};
template <class T>
concept Array = std::is_bounded_array_v<T> ||(Range<T>&& HasTupleSize<T>);
template <class T>
concept Tuple = HasTupleSize<T> && !Range<T>;
template <class T>
concept Set = Range<T> && requires {
    typename T::key_type;
};
template <class T>
concept List = Range<T> && requires(T& list) {
    list.resize(0);
};
/// Anything else is a struct, whose fields have names.
template <class T>
concept Field = Scalar<T> || Array<T> || Tuple<T> || Set<T> || List<T>;

template <class T>
struct ItemOf {
    using type = std::ranges::range_value_t<T>;
};
template <class T>
requires requires { typename T::mapped_type; }
struct ItemOf<T> {
    using type = std::pair<typename T::key_type, typename T::mapped_type>;
};

template <class Sink>
void write_text(Sink& sink, const char* text) {
    const std::size_t size = std::char_traits<char>::length(text);
    sink(size);
    for (std::size_t i = 0; i < size; ++i) sink(static_cast<unsigned char>(text[i]));
}

template <class T, class Sink>
void write_type(Sink& sink) {
    static_assert(Field<T>,
                  "a field or a parameter must be an integer, a bool, a string, or a standard "
                  "container, pair or tuple of these");
    const auto begin = [&](Kind kind, Word size) {
        sink(static_cast<Word>(kind));
        sink(size);
    };
    if constexpr (std::same_as<T, bool> || std::same_as<T, char>) {
        begin(std::same_as<T, bool> ? Kind::boolean : Kind::character, 0);
    } else if constexpr (std::is_enum_v<T>) {
        write_type<std::underlying_type_t<T>>(sink);
    } else if constexpr (Scalar<T>) {
        begin(T(-1) < T(1) ? Kind::signed_integer : Kind::unsigned_integer, 8 * sizeof(T));
    } else if constexpr (std::same_as<T, std::string>) {
        begin(Kind::string, 0);
    } else if constexpr (Tuple<T>) {
        begin(Kind::tuple, std::tuple_size_v<T>);
        [&]<std::size_t... i>(std::index_sequence<i...>) {
            (write_type<std::tuple_element_t<i, T>>(sink), ...);
        }
        (std::make_index_sequence<std::tuple_size_v<T>>());
    } else if constexpr (Field<T>) {
        if constexpr (std::is_array_v<T>) {
            begin(Kind::array, std::extent_v<T>);
        } else if constexpr (Array<T>) {
            begin(Kind::array, std::tuple_size_v<T>);
        } else {
            // Only a set without repeats says whether an insertion took place.
            begin(
                requires(T set) { set.insert(*set.begin()).second; } ? Kind::set : Kind::list, 0);
        }
        write_type<typename ItemOf<T>::type>(sink);
    }
}

/// Equal values get equal words.
template <class T, class Sink>
void write(Sink& sink, const T& value);

/// The order of a hash table depends on its past.
template <class T, class Sink>
void write_sorted(Sink& sink, const T& set) {
    std::vector<std::vector<Word>> items;
    for (const auto& item : set) {
        std::vector<Word>& words = items.emplace_back();
        const auto add = [&](Word word) { words.push_back(word); };
        fields::write(add, item);
        for (auto i = items.size() - 1; i > 0 && items[i] < items[i - 1]; --i) {
            items[i].swap(items[i - 1]);
        }
    }
    for (const std::vector<Word>& words : items) {
        for (const Word word : words) sink(word);
    }
}

template <class T, class Sink>
void write(Sink& sink, const T& value) {
    if constexpr (Wide<T>) {
        sink(static_cast<Word>(value));
        sink(static_cast<Word>(value >> 64));
    } else if constexpr (std::is_enum_v<T>) {
        fields::write(sink, static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::same_as<T, char>) {
        sink(static_cast<unsigned char>(value));
    } else if constexpr (std::signed_integral<T>) {
        sink(abi::zigzag(value));
    } else if constexpr (Scalar<T>) {
        sink(value);
    } else if constexpr (Tuple<T>) {
        std::apply([&](const auto&... items) { (fields::write(sink, items), ...); }, value);
    } else if constexpr (Field<T>) {
        if constexpr (!Array<T>) sink(static_cast<Word>(std::ranges::distance(value)));
        if constexpr (requires { typename T::hasher; }) {
            write_sorted(sink, value);
        } else {
            for (const std::ranges::range_value_t<T>& item : value) fields::write(sink, item);
        }
    }
}

/// Moves `at` past the value.
template <class T>
void read(const Word*& at, T& value) {
    if constexpr (Wide<T>) {
        value = static_cast<T>(at[1]) << 64 | at[0];
        at += 2;
    } else if constexpr (std::is_enum_v<T>) {
        std::underlying_type_t<T> number{};
        fields::read(at, number);
        value = static_cast<T>(number);
    } else if constexpr (std::signed_integral<T> && !std::same_as<T, char>) {
        value = static_cast<T>(abi::from_zigzag(*at++));
    } else if constexpr (Scalar<T>) {
        value = static_cast<T>(*at++);
    } else if constexpr (Tuple<T>) {
        std::apply([&](auto&... items) { (fields::read(at, items), ...); }, value);
    } else if constexpr (Set<T>) {
        value = T();
        for (Word count = *at++; count > 0; --count) {
            typename ItemOf<T>::type item{};
            fields::read(at, item);
            value.insert(value.end(), std::move(item));
        }
    } else if constexpr (Field<T>) {
        if constexpr (List<T>) value.resize(*at++);
        for (auto&& item : value) {
            if constexpr (std::same_as<std::ranges::range_value_t<T>, bool>) {
                item = *at++ != 0;
            } else {
                fields::read(at, item);
            }
        }
    }
}

}  // namespace grundy::detail::fields
