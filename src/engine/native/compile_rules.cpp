#include "engine/native/compile_rules.hpp"

#include <cstring>

#include "base/cache.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {

std::optional<CompiledRules> compile_rules(Game& game, std::span<const Value> starts,
                                           Compiling compiling) {
    Worker& worker = game.worker();
    const python::NativeInputs inputs = python::native_inputs(worker, python_handle(game), starts);
    const std::string key = code_fingerprint() + inputs.shapes + game.file().source;
    std::optional<std::string> source = recall(key);
    if (!source) {
        if (compiling == Compiling::cached_only) return std::nullopt;
        source = python::native_source(worker, python_handle(game), starts);
        remember(key, *source);
    }
    if (source->starts_with('!')) throw NativeGaveUp(game.file().path + ":" + source->substr(1));

    CompiledRules rules;
    rules.library = Library::load(*source, compiling, worker.budget());
    if (!rules.library) return std::nullopt;
    const std::string& constants = inputs.constants;
    rules.constants.resize(constants.size() / sizeof(native::u64) + 1);
    std::memcpy(rules.constants.data(), constants.data(), constants.size());
    rules.path = game.file().path;
    rules.line = inputs.line;
    rules.identity = checksum(*source) + checksum(constants);
    return rules;
}

}  // namespace grundy::app
