#include "engine/dense/pages.hpp"

#include <sys/mman.h>

#include "grundy/core/budget.hpp"

namespace grundy::app::dense {

Pages::Pages(std::size_t bytes, [[maybe_unused]] bool filled)
    : address_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      size_(bytes) {
    if (address_ == MAP_FAILED) throw LimitReached(Limit::memory);
#ifdef MADV_HUGEPAGE
    // A small array does better with the pages that the system has just freed.
    if (filled && bytes >= std::size_t{1} << 26) madvise(address_, bytes, MADV_HUGEPAGE);
#endif
}

Pages& Pages::operator=(Pages&& other) noexcept {
    std::swap(address_, other.address_);
    std::swap(size_, other.size_);
    return *this;
}

Pages::~Pages() {
    if (address_ != nullptr) munmap(address_, size_);
}

}  // namespace grundy::app::dense
