#include "engine/dense/sweep.hpp"

#include <algorithm>

namespace grundy::app::dense {

Sweep::Sweep(const Job& job, Int first, Int end, Budget& budget, std::size_t spare_bytes)
    : Job(job), next(first), budget_(&budget), spare_bytes_(spare_bytes) {
    first_column = first;
    end_column = end;
    allocate = [](Job* self, Int bytes, bool optional) {
        return static_cast<Sweep*>(self)->allocate_scratch(static_cast<std::size_t>(bytes),
                                                           optional);
    };
    stop = reinterpret_cast<const unsigned char*>(&budget.stopped());
}

bool Sweep::advance(Fill* loop, Int end) {
    constexpr std::chrono::microseconds quick(500);
    const auto begun = Budget::Clock::now();
    const Int first = next;
    const Int last = std::min(end, first + chunk_);
    next = loop(this, first, last);
    const bool counts = first_column == 0 && worths != nullptr;  // so that no cell counts twice
    budget_->spend(static_cast<std::uint64_t>(counts ? next - first : 0));
    const auto taken = Budget::Clock::now() - begun;
    if (taken < quick && next - first >= chunk_) chunk_ *= 2;
    if (taken > 8 * quick && chunk_ > 1024) chunk_ /= 2;
    return next >= last;
}

void* Sweep::allocate_scratch(std::size_t bytes, bool optional) {
    constexpr std::size_t least_piece = 1 << 20;
    bytes = (bytes + 63) / 64 * 64;
    if (optional && used_bytes_ + bytes > spare_bytes_) return nullptr;
    used_bytes_ += bytes;
    if (bytes > free_bytes_) {
        budget_->reserve(bytes);
        free_bytes_ = pieces_.emplace_back(std::max(bytes, least_piece), false).size();
    }
    char* const first = pieces_.back().as<char>() + pieces_.back().size() - free_bytes_;
    free_bytes_ -= bytes;
    return first;
}

void Sweep::drop_scratch() {
    scratch = nullptr;
    pieces_.clear();
    free_bytes_ = used_bytes_ = 0;
}

}  // namespace grundy::app::dense
