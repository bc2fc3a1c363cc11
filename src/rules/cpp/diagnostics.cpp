#include "rules/cpp/diagnostics.hpp"

#include <sstream>

namespace grundy::app {

std::string messages_for_author(const std::string& log, const std::string& path,
                                const std::string& library) {
    constexpr int max_lines = 40;
    std::string messages;
    std::string place = path + ":";
    int count = 0;
    bool shows_source = true;  // the lines that quote source go with the message before them
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t required = line.find("   required ");
        const std::size_t error = line.find(" error: ");
        if (required != std::string::npos || line.starts_with("In file included from ") ||
            line.starts_with("                 from ")) {
            if (required != std::string::npos && line.starts_with(path + ":")) {
                place = line.substr(0, required);
            }
            shows_source = false;
            continue;
        }
        if (line.starts_with(library)) {
            shows_source = false;
            if (error == std::string::npos) continue;
            line.replace(0, error, place);
        } else if (error != std::string::npos || line.starts_with(path + ":")) {
            shows_source = true;
        } else if (!shows_source) {
            continue;
        }
        if (++count > max_lines) return messages + "\n...";
        messages += "\n" + line;
    }
    return messages;
}

}  // namespace grundy::app
