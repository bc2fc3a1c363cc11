#include "rules/game.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "rules/cpp/cpp_game.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {

RulesFile::RulesFile(Worker& worker, std::string game) : name(std::move(game)) {
    if (names_cpp_rules(name)) {
        read_cpp_rules(worker, *this);
        return;
    }
    const Value about = python::describe_file(worker, name);
    path = about.at("path").text();
    source = about.at("source").text();
    summary = about.at("summary").text();
    position_names = about.at("position_names").texts();
    start_names = about.at("start_names").texts();
    functions = about.at("functions").texts();
    parameters = about.at("parameters");
    built_in = about.at("built_in").boolean();
    heap_code = about.at("heap_code").boolean();
    partizan = about.at("partizan").boolean();
    splits = about.at("splits").boolean();
    extra_turns = about.at("extra_turns").boolean();
    scoring = about.at("scoring").boolean();
    has_result = about.at("has_result").boolean();
    keeps_state = about.at("keeps_state").boolean();
    start_sets_state = about.at("start_sets_state").boolean();
}

Value RulesFile::parse_values(Worker& worker, const std::vector<std::string>& words) const {
    return python::single_values(worker, name, words);
}

Value RulesFile::parameters_among(const Value& values) const {
    Value found = Value::dict();
    for (std::size_t i = 0; i < values.items().size(); i += 2) {
        const std::string& key = values.at(i).text();
        if (parameters.find(key) != nullptr) found.set(key, values.at(i + 1));
    }
    return found;
}

bool RulesFile::defines(std::string_view function) const {
    return std::ranges::find(functions, function) != functions.end();
}

bool RulesFile::uses_start(const std::vector<std::string>& given) const {
    return defines("start") && std::ranges::all_of(given, [&](const std::string& each) {
               return is_parameter(each) || std::ranges::count(start_names, each) > 0;
           });
}

std::string RulesFile::describe(const Value& position) const {
    std::string text;
    for (std::size_t i = 0; i < position_names.size(); ++i) {
        text += (i > 0 ? ", " : "") + position_names[i] + "=" + to_python(position.at(i));
    }
    return text;
}

std::unique_ptr<Game> Game::open(Worker& worker, RulesFile file, const Value& values, bool misere) {
    if (file.cpp) return std::make_unique<CppGame>(worker, std::move(file), values, misere);
    return std::make_unique<PythonGame>(worker, std::move(file), values, misere);
}

std::vector<StartParts> Game::starts(std::span<const Value> values, bool checks_valid) {
    std::vector<StartParts> found;
    found.reserve(values.size());
    try {
        for (const Value& each : values) {
            found.push_back(!checks_valid || valid(each) ? StartParts(start(each)) : std::nullopt);
        }
    } catch (const BadInput&) {
        if (found.empty()) throw;  // only the first is surely wanted
    }
    return found;
}

}  // namespace grundy::app
