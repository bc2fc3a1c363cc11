// How far the searches for a counterexample go.
#pragma once

#include "engine/work.hpp"

namespace grundy::app::prove {

struct SearchWork {
    Work first = 120'000;
    Work second = 400'000;
    Work last = 4'000'000;
    Work near_a_suspect = 8'000'000;
};

}  // namespace grundy::app::prove
