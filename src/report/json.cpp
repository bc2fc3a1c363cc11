#include "report/json.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/instance.hpp"

namespace grundy::app {
namespace {

void append_json_string(const std::string& text, std::string& out) {
    out += '"';
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') out += '\\';
        if (letter == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(letter) < ' ') {
            out += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            out += letter;
        }
    }
    out += '"';
}

void append_json_container(const Value& value, std::string& out) {
    if (const auto instance = Instance::of(value)) return append_json(instance->data(), out);
    const bool dict = value.kind() == Value::Kind::dict;
    out += dict ? '{' : '[';
    for (std::size_t i = 0; i < value.items().size(); ++i) {
        if (i > 0) out += dict && i % 2 == 1 ? ": " : ", ";
        const Value& item = value.at(i);
        if (dict && i % 2 == 0 && item.kind() != Value::Kind::string) {
            append_json_string(to_python(item), out);
        } else {
            append_json(item, out);
        }
    }
    out += dict ? '}' : ']';
}

}  // namespace

void append_json(const Value& value, std::string& out) {
    switch (value.kind()) {
        case Value::Kind::none: out += "null"; break;
        case Value::Kind::boolean: out += value.boolean() ? "true" : "false"; break;
        case Value::Kind::integer:
        case Value::Kind::big_integer: out += to_python(value); break;
        case Value::Kind::real:
            out += std::isfinite(value.real()) ? fmt::format("{}", value.real()) : "null";
            break;
        case Value::Kind::string:
        case Value::Kind::bytes: append_json_string(value.text(), out); break;
        default: append_json_container(value, out);
    }
}

std::string to_json(const Value& value) {
    std::string text;
    append_json(value, text);
    return text;
}

}  // namespace grundy::app
