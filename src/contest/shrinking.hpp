// Makes a failing input as small as it can be while it fails in the same way.
#pragma once

#include "contest/trial.hpp"

namespace grundy::app {

Failure shrink_failure(const Trial& trial, const Failure& failure);

}  // namespace grundy::app
