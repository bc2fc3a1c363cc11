// Tables for a terminal or a pipe.
#pragma once

#include <memory>

#include "report/table_writer.hpp"

namespace grundy::app {

struct Window {
    int columns = 100;
    bool colour = false;
};

/// One range, or any number with `wrap`, gives sequences in rows; two give a grid, in half-block
/// characters if its values would not fit. Earlier ranges give a panel for each value.
std::unique_ptr<TableWriter> text_table(const Ranges& ranges, Window window, Wrap wrap, Sink sink);

/// Only the points that the first player loses.
std::unique_ptr<TableWriter> losses_table(const Ranges& ranges, Window window, Sink sink);

/// A line for each run of equal values along the last range.
std::unique_ptr<TableWriter> runs_table(const Ranges& ranges, Sink sink);

}  // namespace grundy::app
