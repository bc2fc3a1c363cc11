// An array that grows without ever holding two copies of itself.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "grundy/core/budget.hpp"

namespace grundy::app {

/// For trivial types. Room that is not yet used is zero and takes no memory, and one item past the
/// end may be read. Throws LimitReached if the memory is not to be had.
template <class T>
class Pages {
public:
    explicit Pages(const Budget& budget) : budget_(budget) {}
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages() {
        if (data_ != nullptr) munmap(data_, capacity_ * sizeof(T));
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    T& operator[](std::size_t index) { return data_[index]; }
    const T& operator[](std::size_t index) const { return data_[index]; }

    void push_back(const T& item) {
        resize(size_ + 1);
        data_[size_ - 1] = item;
    }
    /// Requires size >= size().
    void resize(std::size_t size) {
        if (size >= capacity_) reserve(size, std::max(size + size / 2, 4096 / sizeof(T)) + 1);
        size_ = size;
    }
    /// For an array that is used all over at once, which large pages make faster.
    void assign_zeros(std::size_t size) {
        Pages fresh(budget_);
        fresh.reserve(size, size + 1);
        fresh.size_ = size;
        madvise(fresh.data_, size * sizeof(T), MADV_HUGEPAGE);
        swap(fresh);
    }
    void swap(Pages& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    void reserve(std::size_t needed, std::size_t capacity) {
        budget_.reserve(needed * sizeof(T));
        const std::size_t bytes = capacity * sizeof(T);
        void* const room =
            data_ == nullptr
                ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                : mremap(data_, capacity_ * sizeof(T), bytes, MREMAP_MAYMOVE);
        if (room == MAP_FAILED) throw LimitReached(Limit::memory);
        data_ = static_cast<T*>(room);
        capacity_ = capacity;
    }

    const Budget& budget_;
    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace grundy::app
