// A list of numbers read from a judge's input, stored as compactly as its values allow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "contest/judge_readers.hpp"

namespace grundy::app {

/// Holds 32-bit numbers until one needs 64. Fresh memory is a large part of a judge's running time,
/// and numbers within the judges' limits all fit.
class JudgeColumn {
public:
    explicit JudgeColumn(std::int64_t promised) { narrow_.reserve(room_for(promised)); }

    [[gnu::always_inline]] void push_back(std::int64_t value) {
        if (wide_.empty() && std::in_range<std::int32_t>(value)) {
            narrow_.push_back(static_cast<std::int32_t>(value));
        } else {
            push_wide(value);
        }
    }

    [[nodiscard]] std::size_t size() const { return wide_.empty() ? narrow_.size() : wide_.size(); }
    std::int64_t operator[](std::size_t i) const { return wide_.empty() ? narrow_[i] : wide_[i]; }

    /// Hands the numbers to `use` as a vector of one width or the other.
    template <class Use>
    auto consume(Use use) && {
        return wide_.empty() ? use(std::move(narrow_)) : use(std::move(wide_));
    }

private:
    [[gnu::noinline]] void push_wide(std::int64_t value) {
        if (wide_.empty()) wide_.assign(narrow_.begin(), narrow_.end());
        wide_.push_back(value);
    }

    std::vector<std::int32_t> narrow_;
    std::vector<std::int64_t> wide_;
};

}  // namespace grundy::app
