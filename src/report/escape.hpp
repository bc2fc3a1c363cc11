// Keeps text from a rules file or a command line as text in each format.
#pragma once

#include <string>
#include <string_view>

namespace grundy::app {

/// For HTML and SVG, in content and in quoted attributes.
std::string escape_xml(std::string_view text);
std::string escape_latex(std::string_view text);
std::string escape_markdown(std::string_view text);
/// A quoted field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string escape_csv(std::string_view text);
/// A quoted Graphviz label.
std::string escape_dot(std::string_view text);

}  // namespace grundy::app
