#include "compile/native.hpp"

#include <cstring>

#include "compile/cache.hpp"

namespace grundy::app {

std::optional<CompiledRules> compile_rules(Game& game, std::span<const Value> starts,
                                           Compiling compiling) {
    Worker& worker = game.worker();
    const Value::Items arguments{game.handle(), Value::list({starts.begin(), starts.end()})};
    const Value inputs = worker.call("compile.inputs:describe", arguments);
    const std::string key = code_fingerprint() + inputs.at(0).text() + game.file().source;
    std::optional<std::string> source = recall(key);
    if (!source) {
        if (compiling == Compiling::cached_only) return std::nullopt;
        source = worker.call("compile.translate:translate", arguments).text();
        remember(key, *source);
    }
    if (source->starts_with('!')) throw NativeGaveUp(game.file().path + ":" + source->substr(1));

    CompiledRules rules;
    rules.library = Library::load(*source, compiling, worker.budget());
    if (!rules.library) return std::nullopt;
    const std::string& constants = inputs.at(1).text();
    rules.constants.resize(constants.size() / sizeof(native::u64) + 1);
    std::memcpy(rules.constants.data(), constants.data(), constants.size());
    rules.path = game.file().path;
    rules.line = static_cast<int>(inputs.at(2).integer());
    rules.identity = checksum(*source) + checksum(constants);
    return rules;
}

}  // namespace grundy::app
