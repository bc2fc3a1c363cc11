#include "rules/cpp/initialisers.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <string_view>

namespace grundy::app {
namespace {

bool is_in_a_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Words, and other signs one at a time. Comments and what is quoted are left out.
std::vector<std::string_view> tokens_of(std::string_view text) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 1; at < text.size(); at = end, end = at + 1) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//")) {
            end = std::min(text.find('\n', at), text.size());
        } else if (rest.starts_with("/*")) {
            end = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else if (rest[0] == '"' || rest[0] == '\'') {
            while (end < text.size() && text[end] != rest[0] && text[end] != '\n') {
                end += text[end] == '\\' ? 2 : 1;
            }
            ++end;
        } else if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
            const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
            while (is_in_a_word(rest[0]) && end < text.size() &&
                   (is_in_a_word(text[end]) || (is_number && text[end] == '\''))) {
                ++end;
            }
            tokens.push_back(text.substr(at, end - at));
        }
    }
    return tokens;
}

/// For each name that may be declared in the body that opens at `at`, whether it is initialised.
std::map<std::string_view, bool> members_in(const std::vector<std::string_view>& tokens,
                                            std::size_t at) {
    std::map<std::string_view, bool> members;
    int depth = 0;
    for (; at + 1 < tokens.size(); ++at) {
        const std::string_view token = tokens[at];
        if (token == "{" || token == "(" || token == "[") ++depth;
        if ((token == "}" || token == ")" || token == "]") && --depth == 0) break;
        if (depth != 1 || !is_in_a_word(token[0])) continue;
        std::size_t next = at + 1;
        for (bool in_bounds = false; next + 1 < tokens.size() && (in_bounds || tokens[next] == "[");
             ++next) {
            in_bounds = tokens[next] != "]";
        }
        const bool initialised = tokens[next] == "=" || tokens[next] == "{";
        if (initialised || tokens[next] == ";" || tokens[next] == ",") {
            members.try_emplace(token, initialised);
        }
    }
    return members;
}

}  // namespace

std::set<std::string> initialised_members(const std::vector<std::string>& sources,
                                          const std::string& name,
                                          const std::vector<std::string>& members) {
    std::set<std::string> found;
    for (const std::string& source : sources) {
        const std::vector<std::string_view> tokens = tokens_of(source);
        for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
            if (tokens[at] != "struct" && tokens[at] != "class") continue;
            std::size_t body = at + 1;
            while (body + 1 < tokens.size() && tokens[body] != "{" && tokens[body] != ";") ++body;
            if (tokens[body] != "{") continue;
            const auto declared = members_in(tokens, body);
            const auto is_declared = [&](const std::string& each) {
                return declared.contains(each);
            };
            if (!std::ranges::all_of(members, is_declared)) continue;
            found.clear();
            for (const std::string& member : members) {
                if (declared.at(member)) found.insert(member);
            }
            if (tokens[at + 1] == name) return found;
        }
    }
    return found;
}

}  // namespace grundy::app
