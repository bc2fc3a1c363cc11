// Where a long result goes: standard output, or a file that appears only when it is whole.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/drafts.hpp"
#include "cli/run.hpp"
#include "report/table_text.hpp"

namespace grundy::app {

class Output {
public:
    Output(Run& run, const std::optional<std::string>& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    /// After an error, standard output still gets what was found; a file is left as it was.
    ~Output();

    void write(std::string_view text);
    void finish();

    /// Colour needs a terminal, and NO_COLOR unset. The width is the terminal's, $COLUMNS or 100.
    [[nodiscard]] Window window() const;

private:
    void flush();

    Run& run_;
    std::optional<DraftFile> file_;
    bool terminal_;
    std::string pending_;
    Budget::Clock::time_point next_flush_;
};

}  // namespace grundy::app
