// `Period`, and the proof of one from a repeated window. Apart from period.hpp, so that a bundle
// that needs only outcomes leaves out the kernels for values.
#pragma once

#include <optional>

#include "grundy/heap/detail/repeat.hpp"
#include "grundy/heap/heap_values.hpp"

namespace grundy {

/// G(n + period) = G(n) + saltus for every n >= preperiod. Period and preperiod are the least such.
struct Period {
    Heap period = 1;
    Heap preperiod = 0;
    Nimber saltus = 0;

    /// The heap below preperiod + period whose value that of `heap` repeats.
    [[nodiscard]] Heap reduce(Heap heap) const {
        return heap < preperiod ? heap : preperiod + (heap - preperiod) % period;
    }

    /// The value of any heap. Requires values.size() >= preperiod + period.
    [[nodiscard]] Nimber value(const HeapValues& values, Heap heap) const {
        const Heap small = reduce(heap);
        return values[small] + (heap - small) / period * saltus;
    }

    friend bool operator==(const Period&, const Period&) = default;
};

namespace detail {

/// The period of at(0..count - 1) if each term from number `reach` + 1 on is a fixed function of
/// the `reach` before it. One repeated window of that length then repeats for ever.
template <class At>
std::optional<Period> window_period(const At& at, Heap count, Heap reach) {
    const std::optional<Heap> period = nearest_repeat(at, 1, count, reach);
    if (!period) return std::nullopt;
    return Period{*period, least_preperiod(at, count - reach - *period, *period), 0};
}

}  // namespace detail
}  // namespace grundy
