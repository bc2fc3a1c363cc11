#include "report/apparent_period.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace grundy::app {
namespace {

std::optional<std::int64_t> best_shift(std::span<const std::uint64_t> values) {
    // Beginnings are often irregular, so only the last two thirds must agree with what came before.
    const std::size_t from = values.size() / 3;
    std::vector<std::size_t> misses;
    for (std::size_t shift = 1; shift <= from; ++shift) {
        std::size_t count = 0;
        for (std::size_t i = from; i < values.size(); ++i)
            count += values[i] != values[i - shift] ? 1 : 0;
        misses.push_back(count);
    }
    if (misses.empty()) return std::nullopt;
    const auto best = std::ranges::min_element(misses);
    const std::size_t usual =
        std::accumulate(misses.begin(), misses.end(), std::size_t{0}) / misses.size();
    if (*best > 0 && 3 * *best > usual) return std::nullopt;
    const auto nearly = [&](std::size_t count) { return 2 * count <= 3 * *best; };
    return 1 + (std::ranges::find_if(misses, nearly) - misses.begin());
}

}  // namespace

std::optional<std::int64_t> apparent_period(std::span<const std::int64_t> values) {
    values = values.first(std::min<std::size_t>(values.size(), 6000));
    std::vector<std::uint64_t> copy(values.begin(), values.end());
    if (const auto period = best_shift(copy)) return period;
    std::adjacent_difference(copy.begin(), copy.end(), copy.begin());
    return best_shift(copy);
}

}  // namespace grundy::app
