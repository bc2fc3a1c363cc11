// A heap game's period as a claim that can be pasted into the rules file.
#pragma once

#include <functional>
#include <string>

#include "grundy/heap/period.hpp"

namespace grundy::app {

/// The source of `claim_grundy(heap)`. If `outcomes`, it is that of `claim_wins`, and `at` gives 1
/// for a win and 0 for a loss. A long table is compressed.
std::string period_claim(const std::string& heap, const Period& period, bool outcomes,
                         const std::function<Nimber(Heap)>& at);

}  // namespace grundy::app
