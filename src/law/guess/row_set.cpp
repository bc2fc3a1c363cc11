#include "law/guess/row_set.hpp"

#include "grundy/core/id_table.hpp"

namespace grundy::app::guess {
namespace {

[[gnu::always_inline]] inline int common_bits(const std::uint64_t* a, const std::uint64_t* b) {
    int count = 0;
#pragma GCC unroll 24
    for (std::size_t i = 0; i < RowSet::words; ++i) count += __builtin_popcountll(a[i] & b[i]);
    return count;
}

#ifdef __x86_64__
[[gnu::target("popcnt")]] int common_bits_by_popcnt(const std::uint64_t* a,
                                                    const std::uint64_t* b) {
    return common_bits(a, b);
}
#endif

}  // namespace

int RowSet::common(const RowSet& other) const {
#ifdef __x86_64__
    if (__builtin_cpu_supports("popcnt")) {
        return common_bits_by_popcnt(bits_.data(), other.bits_.data());
    }
#endif
    return common_bits(bits_.data(), other.bits_.data());
}

std::uint64_t RowSet::hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : bits_) mixed = detail::mix_hash(mixed, word);
    return mixed;
}

}  // namespace grundy::app::guess
