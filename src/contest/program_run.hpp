// Runs a contestant's program on one input, as a judge would.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "grundy/core/budget.hpp"
#include "os/child.hpp"

namespace grundy::app {

struct ProgramRun {
    Exit exit;
    bool timed_out = false;
    bool flooded = false;  ///< it printed more than was allowed
    std::string output;
    std::string errors;  ///< the beginning of its standard error
    double cpu_seconds = 0;
};

/// Runs `command` without a shell, and kills it after `patience` or `most_output` bytes. Throws
/// BadInput if it cannot start, and LimitReached if the budget ends first.
ProgramRun run_program(const std::vector<std::string>& command, const std::string& input,
                       std::chrono::duration<double> patience, std::size_t most_output,
                       Budget& budget);

}  // namespace grundy::app
