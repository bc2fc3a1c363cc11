#include "cli/output.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include "base/files.hpp"

namespace grundy::app {

Output::Output(Run& run, const std::optional<std::string>& path)
    : run_(run), terminal_(!path && isatty(fileno(output_stream())) != 0) {
    if (path) file_.emplace(*path);
}

Output::~Output() {
    if (file_ || pending_.empty()) return;
    run_.end_progress();
    std::fwrite(pending_.data(), 1, pending_.size(), output_stream());
}

void Output::write(std::string_view text) {
    pending_ += text;
    if (terminal_ || pending_.size() >= 1 << 16 || Budget::Clock::now() >= next_flush_) flush();
}

void Output::finish() {
    flush();
    if (file_) file_->commit();
}

void Output::flush() {
    file_ ? file_->write(pending_) : run_.print(pending_);
    pending_.clear();
    next_flush_ = Budget::Clock::now() + std::chrono::milliseconds(100);
}

Window Output::window() const {
    const auto variable = [](const char* name) -> std::string_view {
        const char* value = std::getenv(name);
        return value != nullptr ? value : "";
    };
    Window window;
    window.colour = terminal_ && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
    if (winsize size{};
        terminal_ && ioctl(fileno(output_stream()), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        window.columns = size.ws_col;
    } else if (const long columns = std::strtol(variable("COLUMNS").data(), nullptr, 10);
               columns > 0) {
        window.columns = static_cast<int>(std::min(columns, 100'000L));
    }
    return window;
}

}  // namespace grundy::app
