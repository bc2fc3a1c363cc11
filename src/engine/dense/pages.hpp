// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <utility>

namespace grundy::app::dense {

class Pages {
public:
    Pages() = default;
    /// `filled` says that all will be written, which makes huge pages worth asking for.
    /// Throws LimitReached if the system refuses.
    Pages(std::size_t bytes, bool filled);
    Pages(Pages&& other) noexcept { *this = std::move(other); }
    Pages& operator=(Pages&& other) noexcept;
    ~Pages();

    template <class Item>
    [[nodiscard]] Item* as() const {
        return static_cast<Item*>(address_);
    }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    void* address_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace grundy::app::dense
