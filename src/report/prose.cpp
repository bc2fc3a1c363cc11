#include "report/prose.hpp"

#include <fmt/core.h>

#include <sstream>

namespace grundy::app {

std::string wrapped(const std::string& sentences, std::string_view margin) {
    constexpr std::size_t width = 96;
    std::istringstream words(sentences);
    std::string text;
    std::string line;
    for (std::string word; words >> word;) {
        if (!line.empty() && margin.size() + line.size() + 1 + word.size() > width) {
            text += fmt::format("{}{}\n", margin, line);
            line.clear();
        }
        line += line.empty() ? word : " " + word;
    }
    return text + fmt::format("{}{}\n", margin, line);
}

std::string names_and_values(const Value& dict) {
    const Value::Items& items = dict.items();
    std::string text;
    for (std::size_t i = 0; i < items.size(); i += 2) {
        const Value& value = items[i + 1];
        text += fmt::format("{}{}={}", i == 0 ? "" : " ", items[i].text(),
                            value.kind() == Value::Kind::string ? value.text() : to_python(value));
    }
    return text;
}

}  // namespace grundy::app
