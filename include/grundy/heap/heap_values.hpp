// The Grundy values of heaps 0, 1, 2, ..., at one byte each until they outgrow it.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "grundy/core/nimber.hpp"
#include "grundy/heap/take_set.hpp"

namespace grundy {

/// A growing sequence of values below 2^32. Byte k of every value lies in plane k, so vector code
/// always works on bytes, and widening adds planes without moving the first.
class HeapValues {
public:
    static constexpr std::size_t widest = 4;

    /// The number of heaps whose values are known: heaps 0..size() - 1.
    [[nodiscard]] Heap size() const { return size_; }
    /// Bytes a value: 1, 2 or 4.
    [[nodiscard]] std::size_t width() const { return width_; }
    [[nodiscard]] Nimber largest() const { return largest_; }

    /// Requires heap < size().
    Nimber operator[](Heap heap) const {
        assert(heap < size_);
        Nimber value = planes_[0].get()[heap];
        for (std::size_t k = 1; k < width_; ++k) value |= Nimber{planes_[k].get()[heap]} << (8 * k);
        return value;
    }

    /// Byte `k` of every value, the least significant first. Requires k < width().
    [[nodiscard]] std::span<const std::uint8_t> plane(std::size_t k) const {
        return {planes_[k].get(), size_};
    }

    /// Makes room for `count` values. Until then only widening changes the planes' addresses.
    void reserve(Heap count) {
        if (count <= capacity_) return;
        for (std::size_t k = 0; k < width_; ++k) resize(planes_[k], count);
        capacity_ = count;
    }

    /// Appends the next heap's value. Requires value < 2^32. Amortised time O(1).
    void push_back(Nimber value) {
        if (size_ == capacity_) reserve(size_ + size_ / 4 + 64);
        if (value > largest_) raise_largest(value);
        const Heap heap = size_++;
        const std::size_t width = width_;
        planes_[0].get()[heap] = static_cast<std::uint8_t>(value);
        for (std::size_t k = 1; k < width; ++k) {
            planes_[k].get()[heap] = static_cast<std::uint8_t>(value >> (8 * k));
        }
    }

private:
    struct Free {
        void operator()(std::uint8_t* bytes) const { std::free(bytes); }  // NOLINT(*-no-malloc)
    };
    using Plane = std::unique_ptr<std::uint8_t, Free>;

    // realloc remaps a large block where a vector would hold two copies of it at once.
    static void resize(Plane& plane, Heap count) {
        void* grown = std::realloc(plane.get(), count);  // NOLINT(*-no-malloc)
        if (grown == nullptr) throw std::bad_alloc();
        static_cast<void>(plane.release());  // NOLINT(bugprone-unused-return-value)
        plane.reset(static_cast<std::uint8_t*>(grown));
    }

    void raise_largest(Nimber value) {
        assert(value >> (8 * widest) == 0);
        while (value >> (8 * width_) != 0) {
            for (std::size_t k = width_; k < 2 * width_; ++k) {
                resize(planes_[k], capacity_);
                std::memset(planes_[k].get(), 0, size_);
            }
            width_ *= 2;
        }
        largest_ = value;
    }

    std::array<Plane, widest> planes_;
    std::size_t width_ = 1;
    Heap size_ = 0;
    Heap capacity_ = 0;
    Nimber largest_ = 0;
};

}  // namespace grundy
