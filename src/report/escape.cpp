#include "report/escape.hpp"

#include <initializer_list>
#include <utility>

namespace grundy::app {
namespace {

/// Control characters that have no replacement become spaces.
std::string with_replacements(std::string_view text,
                              std::initializer_list<std::pair<char, std::string_view>> table) {
    std::string escaped;
    for (const char& letter : text) {
        std::string_view piece(&letter, 1);
        if (static_cast<unsigned char>(letter) < ' ') piece = " ";
        for (const auto& [special, replacement] : table) {
            if (letter == special) piece = replacement;
        }
        escaped += piece;
    }
    return escaped;
}

}  // namespace

std::string escape_xml(std::string_view text) {
    return with_replacements(text, {{'&', "&amp;"},
                                    {'<', "&lt;"},
                                    {'>', "&gt;"},
                                    {'"', "&quot;"},
                                    {'\n', "\n"},
                                    {'\t', "\t"}});
}

std::string escape_latex(std::string_view text) {
    return with_replacements(text, {{'\\', "\\textbackslash{}"},
                                    {'{', "\\{"},
                                    {'}', "\\}"},
                                    {'$', "\\$"},
                                    {'&', "\\&"},
                                    {'#', "\\#"},
                                    {'%', "\\%"},
                                    {'_', "\\_"},
                                    {'^', "\\textasciicircum{}"},
                                    {'~', "\\textasciitilde{}"},
                                    {'<', "\\textless{}"},
                                    {'>', "\\textgreater{}"},
                                    {'|', "\\textbar{}"}});
}

std::string escape_markdown(std::string_view text) {
    return with_replacements(text, {{'\\', "\\\\"},
                                    {'|', "\\|"},
                                    {'*', "\\*"},
                                    {'_', "\\_"},
                                    {'`', "\\`"},
                                    {'[', "\\["},
                                    {']', "\\]"},
                                    {'$', "\\$"},
                                    {'<', "&lt;"},
                                    {'>', "&gt;"},
                                    {'&', "&amp;"}});
}

std::string escape_csv(std::string_view text) {
    const bool formula = text.find_first_of("=+-@\t\r") == 0;
    return (formula ? "\"'" : "\"") +
           with_replacements(text, {{'"', "\"\""}, {'\n', "\n"}, {'\t', "\t"}}) + "\"";
}

std::string escape_dot(std::string_view text) {
    return "\"" +
           with_replacements(text, {{'"', "\\\""}, {'\\', "\\\\"}, {'&', "&amp;"}, {'\n', "\\n"}}) +
           "\"";
}

}  // namespace grundy::app
