// A move, in the rules' own terms.
#pragma once

#include <vector>

#include "base/value.hpp"

namespace grundy::app {

/// A move as the rules make it, before `canonical`.
struct Move {
    std::vector<Value> parts;
    bool again = false;
    Value points = 0;
    int line = 0;                  ///< of its `yield`; 0 if it was not yielded
    Value choice = Value::dict();  ///< the loop variables there
};

}  // namespace grundy::app
