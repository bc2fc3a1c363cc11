#include "rules/probes.hpp"

namespace grundy::app {

std::vector<Probe> probe_rules(Game& game, std::span<const Value> starts, Player mover,
                               ProbeEffort effort) {
    const Value found = game.worker().call(
        "check.calls:probes",
        {game.handle(), Value::tuple({starts.begin(), starts.end()}), static_cast<int>(mover),
         effort.start_moves, effort.reachable_moves, effort.branch_steps});
    std::vector<Probe> probes;
    probes.reserve(found.items().size());
    for (const Value& row : found.items()) {
        Probe& probe = probes.emplace_back();
        probe.position = row.at("position");
        probe.mover = static_cast<Player>(row.at("player").integer());
        probe.reachable = row.at("reachable").boolean();
        probe.raises = row.at("raises").boolean();
        probe.result = static_cast<Result>(row.at("result").integer());
        probe.score = row.at("score");
        probe.canonical = row.at("canonical");
        for (const Value& option : row.at("options").items()) {
            probe.moves.push_back({option.at(0).items(), option.at(1).boolean(), option.at(2)});
        }
    }
    return probes;
}

std::string where_defined(Game& game, const std::string& function) {
    const Value line = game.worker().call("check.calls:line_of", {game.handle(), function});
    return game.file().path + ":" + to_python(line);
}

}  // namespace grundy::app
