// Sets of small values as bit arrays, and the portable way to fill one from the splits of a heap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "grundy/heap/heap_values.hpp"

namespace grundy::detail {

/// Bit v % 64 of word v / 64 says whether v is a member. The size is a power of two, at least 4
/// words, and holds every value so far; so it also holds the xor of any two.
using ValueSet = std::span<std::uint64_t>;

inline void insert(ValueSet set, Nimber value) {
    set[value / 64] |= std::uint64_t{1} << (value % 64);
}

/// The least value absent from `set`, which is one past its range if it is full.
inline Nimber least_absent(std::span<const std::uint64_t> set) {
    for (std::size_t word = 0; word < set.size(); ++word) {
        if (~set[word] != 0) return 64 * word + static_cast<Nimber>(std::countr_one(set[word]));
    }
    return 64 * set.size();
}

/// The addresses of the planes of some values. Threads may read them below the heap being appended.
struct Planes {
    std::array<const std::uint8_t*, HeapValues::widest> byte{};  // unused ones repeat the first
    std::size_t width = 1;

    Planes() = default;
    explicit Planes(const HeapValues& values) : width(values.width()) {
        for (std::size_t k = 0; k < byte.size(); ++k) byte[k] = values.plane(k % width).data();
    }

    template <std::size_t Width>
    [[nodiscard]] std::uint32_t at(Heap heap) const {
        std::uint32_t value = byte[0][heap];
        for (std::size_t k = 1; k < Width; ++k) value |= std::uint32_t{byte[k][heap]} << (8 * k);
        return value;
    }

    std::uint32_t operator[](Heap heap) const {
        if (width == 1) return at<1>(heap);
        return width == 2 ? at<2>(heap) : at<4>(heap);
    }
};

/// The values rising[first + i] ^ falling[last - i] for i < count: those of splits whose one part
/// grows as the other shrinks.
struct Splits {
    const Planes& rising;
    const Planes& falling;
    Heap first;
    Heap last;
    Heap count;
};

/// The most splits that one call may sift. Their bytes fit the first-level cache.
inline constexpr Heap max_sifted = 4096;

/// Sets marks[value(i)] for i < count. A plain store is the cheapest way to record a value, and
/// cheaper still when no load has to wait for the address of the store before it.
template <class Value>
inline void mark_each(std::size_t count, std::uint8_t* marks, const Value value) {
    std::size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        const std::array<std::uint32_t, 8> batch{value(i),     value(i + 1), value(i + 2),
                                                 value(i + 3), value(i + 4), value(i + 5),
                                                 value(i + 6), value(i + 7)};
#pragma GCC unroll 8
        for (const std::uint32_t one : batch) marks[one] = 1;
    }
    for (; i < count; ++i) marks[value(i)] = 1;
}

template <std::size_t Width>
void mark_splits(const Splits& splits, std::uint8_t* marks) {
    // Fixed-size blocks of plain byte loops, which compilers vectorise for any processor.
    constexpr std::size_t block = 64;
    using Value = std::conditional_t<Width <= 2, std::uint16_t, std::uint32_t>;
    const Planes rising = splits.rising;
    const Planes falling = splits.falling;
    const auto value = [&, first = splits.first, last = splits.last](Heap i) {
        return rising.at<Width>(first + i) ^ falling.at<Width>(last - i);
    };
    Heap done = 0;
    for (; done + block <= splits.count; done += block) {
        std::array<Value, block> up;    // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::array<Value, block> down;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        const Heap first = splits.first + done;
        const Heap lowest = splits.last - done - (block - 1);
        for (std::size_t i = 0; i < block; ++i) {
            up[i] = static_cast<Value>(rising.at<Width>(first + i));
            down[i] = static_cast<Value>(falling.at<Width>(lowest + i));
        }
        for (std::size_t i = 0; i < block; ++i) up[i] ^= down[block - 1 - i];
        mark_each(block, marks, [&](std::size_t i) { return std::uint32_t{up[i]}; });
    }
    for (; done < splits.count; ++done) marks[value(done)] = 1;
}

/// Moves the marks into `set`, leaving them all zero.
inline void collect_portable(std::uint8_t* marks, ValueSet set) {
    for (std::size_t group = 0; group < 8 * set.size(); ++group) {
        std::uint64_t bytes = 0;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&bytes, marks + 8 * group, 8);
        } else {
            for (std::size_t k = 0; k < 8; ++k) {
                bytes |= std::uint64_t{marks[8 * group + k]} << (8 * k);
            }
        }
        // The product gathers the low bit of each byte in its top byte.
        set[group / 8] |= (bytes * 0x0102040810204080U) >> 56 << (8 * (group % 8));
    }
    std::memset(marks, 0, 64 * set.size());
}

/// Adds the value of each split to `set`, where all values are below 64.
inline void sift_small_portable(const Splits& splits, ValueSet set, std::uint8_t* /*marks*/) {
    const std::uint8_t* rising = splits.rising.byte[0] + splits.first;
    const std::uint8_t* falling = splits.falling.byte[0] + splits.last;
    std::uint64_t members = set[0];
    for (Heap i = 0; i < splits.count; ++i)
        members |= std::uint64_t{1} << (rising[i] ^ *(falling - i));
    set[0] = members;
}

/// Adds the value of each split to `set`. `marks` is scratch: a zero byte for each possible member.
inline void sift_portable(const Splits& splits, ValueSet set, std::uint8_t* marks) {
    if (splits.count < 16 * set.size()) {
        for (Heap i = 0; i < splits.count; ++i) {
            insert(set, splits.rising[splits.first + i] ^ splits.falling[splits.last - i]);
        }
        return;
    }
    if (splits.rising.width == 1) mark_splits<1>(splits, marks);
    if (splits.rising.width == 2) mark_splits<2>(splits, marks);
    if (splits.rising.width == 4) mark_splits<4>(splits, marks);
    collect_portable(marks, set);
}

}  // namespace grundy::detail
