#include "rules/probes.hpp"

#include "rules/python_client.hpp"

namespace grundy::app {

std::vector<Probe> probe_rules(Game& game, std::span<const Value> starts, Player mover,
                               ProbeEffort effort) {
    return python::probes(game.worker(), game.handle(), starts, mover, effort);
}

std::string where_defined(Game& game, const std::string& function) {
    return game.file().path + ":" +
           std::to_string(python::line_of(game.worker(), game.handle(), function));
}

}  // namespace grundy::app
