#include "cli/typed_move.hpp"

#include <algorithm>
#include <cctype>

#include "base/instance.hpp"

namespace grundy::app {
namespace {

std::string bare_value(std::string text) {
    std::erase_if(text, [](char letter) {
        return std::string_view(" \t\r'\"()[]{}").find(letter) != std::string_view::npos;
    });
    while (text.ends_with(',')) text.pop_back();
    return text;
}

bool is_name_letter(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return std::isalnum(code) != 0 || letter == '_' || code > 127;
}

/// Whether `test` accepts the field `name` of some dataclass or named tuple within `values`.
bool any_field(const Value::Items& values, const std::string& name, const auto& test) {
    for (const Value& value : values) {
        const auto instance = Instance::of(value);
        const Value* const field = instance ? instance->field(name) : nullptr;
        if (field != nullptr && test(*field)) return true;
        if (value.is_container() && any_field(value.items(), name, test)) return true;
    }
    return false;
}

}  // namespace

TypedMove::TypedMove(const std::string& typed) {
    std::string rest = typed;
    for (const std::string_view arrow : {"→", "->", " + "}) {
        for (std::size_t at = 0; (at = rest.find(arrow)) != std::string::npos;)
            std::fill_n(&rest[at], arrow.size(), ' ');
    }
    for (std::size_t equals = 0; (equals = rest.rfind('=')) != std::string::npos;) {
        std::size_t begin = equals;
        while (begin > 0 && rest[begin - 1] == ' ') --begin;
        while (begin > 0 && is_name_letter(rest[begin - 1])) --begin;
        words_.emplace_back(bare_value(rest.substr(begin, equals - begin)),
                            bare_value(rest.substr(equals + 1)));
        rest.resize(begin);
    }
    if (words_.empty()) words_.emplace_back("", bare_value(rest));
}

bool TypedMove::matches(const RulesFile& file, const Play& play) const {
    const Move& move = play.move;
    return std::ranges::all_of(words_, [&](const auto& word) {
        const std::string& name = word.first;
        const auto equals = [&](const Value& value) {
            const auto instance = Instance::of(value);
            return bare_value(to_python(value)) == word.second ||
                   (instance && instance->class_name() == word.second);
        };
        if (const Value* chosen = move.choice.find(name)) return equals(*chosen);
        if (name.empty() && move.choice.items().size() == 2) return equals(move.choice.at(1));
        const auto argument = static_cast<std::size_t>(
            std::ranges::find(file.position_names, name) - file.position_names.begin());
        if (argument == file.position_names.size() && !name.empty()) {
            return name == "part" ? equals(play.part + 1) : any_field(move.parts, name, equals);
        }
        return std::ranges::any_of(move.parts, [&](const Value& part) {
            return equals(name.empty() ? part : part.at(argument));
        });
    });
}

}  // namespace grundy::app
