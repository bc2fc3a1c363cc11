// The figures of `table --summary`.
#pragma once

#include "analysis/sweep.hpp"

namespace grundy::app {

/// A dict: `points`, `wins`, `losses` and `draws`; and, where every point has a Grundy value or a
/// score, `largest`, `largest_at`, `zero_count` and `sum`.
Value summarize(Worker& worker, const Ranges& ranges, const Settings& settings);

}  // namespace grundy::app
