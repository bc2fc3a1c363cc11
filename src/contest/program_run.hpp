// Runs a contestant's program on one input, as a judge would.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/child.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app {

struct ProgramRun {
    Exit exit;
    bool timed_out = false;
    bool flooded = false;  ///< it printed more than was allowed
    std::string output;
    std::string errors;            ///< the beginning of its standard error
    std::uint64_t peak_bytes = 0;  ///< its largest resident size
};

/// Runs `command` without a shell, with `scratch` for its $TMPDIR and a stack as large as a judge's
/// memory. Kills it after `max_output` bytes or after `slice`, in which the time that it waits
/// for a core does not count. Throws BadInput if it cannot start, and LimitReached if the budget
/// ends first.
ProgramRun run_program(const std::vector<std::string>& command, const std::string& input,
                       std::chrono::duration<double> slice, std::size_t max_output,
                       const std::string& scratch, Budget& budget);

}  // namespace grundy::app
