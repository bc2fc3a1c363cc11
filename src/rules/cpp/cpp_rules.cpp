#include "rules/cpp/cpp_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "rules/cpp/compile.hpp"
#include "rules/cpp/initialisers.hpp"
#include "rules/cpp/loaded_rules.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {
namespace {

/// `owner` is the struct that declares them.
Members read_members(const abi::Word*& at, const std::vector<std::string>& sources,
                     const std::string& owner) {
    Members members;
    std::string listed = read_text(at);
    std::ranges::replace(listed, ',', ' ');
    std::istringstream names(listed);
    for (std::string name; names >> name;) members.names.push_back(name);
    members.type = FieldType::read(at);

    const auto initialised = initialised_members(sources, owner, members.names);
    members.defaults = Value::tuple({});
    for (std::size_t i = 0; i < members.names.size(); ++i) {
        const abi::Word* const begin = at;
        Value value = members.type.items[i].read_value(at);
        const bool is_zero = std::all_of(begin, at, [](abi::Word word) { return word == 0; });
        const bool has_default = !is_zero || initialised.contains(members.names[i]);
        members.defaults.push_back(has_default ? std::move(value) : Value());
    }
    return members;
}

void describe_rules(CppRules& rules, const std::vector<std::string>& sources, Budget& budget) {
    LoadedRules loaded(rules, budget);
    rules.features = loaded.run(abi::Task::describe, nullptr);
    const abi::Word* at = loaded.output().data();
    rules.name = read_text(at);
    rules.fields = read_members(at, sources, "Position");
    rules.parameters = read_members(at, sources, rules.name);
    for (const std::string& name : rules.parameters.names) {
        if (std::ranges::count(rules.fields.names, name) == 0) continue;
        throw BadInput(fmt::format("{}: '{}' is both a field and a parameter; rename one of them",
                                   rules.path, name));
    }
}

/// Names to their defaults.
Value defaults_of(const Members& members) {
    Value defaults = Value::dict();
    for (std::size_t i = 0; i < members.names.size(); ++i) {
        defaults.set(members.names[i], members.defaults.at(i));
    }
    return defaults;
}

std::vector<std::string> names_of_texts(const CppRules& rules) {
    std::vector<std::string> names;
    for (const Members* members : {&rules.fields, &rules.parameters}) {
        for (std::size_t i = 0; i < members->names.size(); ++i) {
            if (members->type.items[i].is_text()) names.push_back(members->names[i]);
        }
    }
    return names;
}

}  // namespace

std::vector<abi::Word> Members::given_in(const Value& values, const std::string& path) const {
    std::vector<abi::Word> words;
    std::string missing;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Value* const value = values.find(names[i]);
        words.push_back(value != nullptr ? 1 : 0);
        if (value == nullptr && defaults.at(i).is_none()) missing += " " + names[i] + "=...";
        try {
            if (value != nullptr) type.items[i].write_value(*value, words);
        } catch (const BadInput& error) {
            throw BadInput(fmt::format("in the value of '{}': {}", names[i], error.what()));
        }
    }
    if (!missing.empty()) throw BadInput(path + " needs" + missing + " on the command line");
    return words;
}

Value CppRules::default_of(const std::string& member) const {
    for (const Members* members : {&fields, &parameters}) {
        const Value defaults = defaults_of(*members);
        if (const Value* value = defaults.find(member)) return *value;
    }
    return {};
}

bool names_cpp_rules(const std::string& game) {
    return game.ends_with(".cpp") || game.ends_with(".cc") || game.ends_with(".cxx");
}

void read_cpp_rules(Worker& worker, RulesFile& file) {
    file.path = file.name;
    const std::string bytes = read_file(file.path);
    file.source = without_byte_order_mark(is_utf16(bytes) ? utf8_from_utf16(bytes) : bytes);
    CompiledFile compiled = compile_cpp_rules(file.path, file.source, worker.budget());
    const auto rules = std::make_shared<CppRules>();
    rules->path = file.path;
    rules->library = std::move(compiled.library);
    compiled.headers.insert(compiled.headers.begin(), file.source);
    describe_rules(*rules, compiled.headers, worker.budget());

    file.position_names = rules->fields.names;
    file.parameters = defaults_of(rules->parameters);
    file.partizan = rules->has(abi::partizan);
    file.splits = rules->has(abi::splits);
    file.extra_turns = rules->has(abi::extra_turns);
    file.scoring = rules->has(abi::gains) || rules->has(abi::has_score);
    file.has_result = rules->has(abi::has_result);
    for (const auto& [feature, function] :
         {std::pair{abi::has_result, "result"}, std::pair{abi::has_score, "score"},
          std::pair{abi::has_canonical, "canonical"}, std::pair{abi::has_show, "show"},
          std::pair{abi::has_valid, "valid"}}) {
        if (rules->has(feature)) file.functions.emplace_back(function);
    }
    if (file.scoring && file.has_result) {
        throw BadInput(file.path +
                       ": a scoring game (one that calls gain or has a score) cannot have a "
                       "result; end it by giving the player no move");
    }
    python::declare_signature(worker, file.name, defaults_of(rules->fields), file.parameters,
                              names_of_texts(*rules));
    file.cpp = rules;
}

}  // namespace grundy::app
