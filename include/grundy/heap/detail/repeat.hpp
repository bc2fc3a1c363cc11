// Finding where the end of a sequence occurred before, in constant memory.
#pragma once

#include <cstdint>
#include <optional>

namespace grundy::detail {

/// Whether at(i) == at(i + shift) for first <= i < end.
template <class At>
bool repeats(const At& at, std::uint64_t first, std::uint64_t end, std::uint64_t shift) {
    while (end > first && at(end - 1) == at(end - 1 + shift)) --end;
    return end <= first;
}

/// The least p >= 1 such that the last `length` of at(first..end - 1) also occur p places earlier.
/// Expected time O(end - first): a rolling hash (Karp and Rabin) proposes, comparison decides.
template <class At>
std::optional<std::uint64_t> nearest_repeat(const At& at, std::uint64_t first, std::uint64_t end,
                                            std::uint64_t length) {
    if (end <= first || end - first <= length) return std::nullopt;
    constexpr std::uint64_t base = 0x9e3779b97f4a7c15U;
    std::uint64_t wanted = 0;
    std::uint64_t leaving = 1;
    for (std::uint64_t i = end; i > end - length; --i) {
        wanted = wanted * base + at(i - 1);
        leaving *= base;
    }
    std::uint64_t hash = wanted;
    for (std::uint64_t shift = 1; shift <= end - first - length; ++shift) {
        const std::uint64_t start = end - length - shift;
        hash = hash * base + (at(start) - leaving * at(start + length));
        if (hash == wanted && repeats(at, start, start + length, shift)) return shift;
    }
    return std::nullopt;
}

/// The least n such that at(i + period) == at(i) + saltus for n <= i < known, given that it holds
/// from `known` on.
template <class At>
std::uint64_t least_preperiod(const At& at, std::uint64_t known, std::uint64_t period,
                              std::uint64_t saltus = 0) {
    while (known > 0 && at(known - 1) + saltus == at(known - 1 + period)) --known;
    return known;
}

}  // namespace grundy::detail
