#include "rules/probes.hpp"

#include "rules/cpp/cpp_game.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {

std::vector<Probe> probe_rules(Game& game, std::span<const Value> starts, Player mover,
                               ProbeEffort effort) {
    if (auto* cpp = dynamic_cast<CppGame*>(&game)) return cpp->probes(starts, mover, effort);
    return python::probes(game.worker(), python_handle(game), starts, mover, effort);
}

std::string where_defined(Game& game, const std::string& function) {
    if (game.file().cpp) return game.file().path;
    return game.file().path + ":" +
           std::to_string(python::line_of(game.worker(), python_handle(game), function));
}

}  // namespace grundy::app
