#include "engine/game_sum.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace grundy::app {

Value state_key(const SumState& state) {
    Value::Items parts;
    for (const Part& part : state.parts) parts.push_back(Value::tuple({part.game, part.position}));
    std::sort(parts.begin(), parts.end());
    parts.emplace_back(state.mover == Player::left);
    return Value::tuple(std::move(parts));
}

std::vector<Value> positions_in(const SumState& state, std::size_t game) {
    std::vector<Value> positions;
    for (const Part& part : state.parts) {
        if (part.game == game) positions.push_back(part.position);
    }
    return positions;
}

SumState state_after(const SumState& before, const Play& play) {
    SumState after{{}, play.move.again ? before.mover : opponent(before.mover)};
    for (std::size_t i = 0; i < before.parts.size(); ++i) {
        if (i != play.part) {
            after.parts.push_back(before.parts[i]);
            continue;
        }
        for (const Value& position : play.move.parts) {
            after.parts.push_back({before.parts[i].game, position});
        }
    }
    return after;
}

GameSum::GameSum(std::vector<Game*> played, Settings chosen, bool starts_split)
    : games(std::move(played)), settings(std::move(chosen)) {
    const Game& first = *games.at(0);
    traits.sums = starts_split;
    traits.convention = {first.misere(), first.endless()};
    scoring = first.file().scoring;
    for (const Game* game : games) {
        const RulesFile& file = game->file();
        const auto refuse_unless = [&](bool alike, const char* why) {
            if (alike) return;
            throw BadInput(
                fmt::format("{} and {} cannot be added: {}", first.file().name, file.name, why));
        };
        refuse_unless(game->misere() == first.misere(),
                      "only one is misère (--misere makes both so)");
        refuse_unless(game->endless() == first.endless(), "they differ on who wins endless play");
        refuse_unless(file.scoring == scoring, "only one is a scoring game");
        traits.partizan |= file.partizan;
        traits.sums |= file.splits;
        traits.results |= file.has_result;
        traits.extra_turns |= file.extra_turns;
    }
    if (settings.engine == EngineKind::python && is_cpp()) {
        throw BadInput("--engine python needs rules in Python, and " + first.file().name +
                       " is C++");
    }
}

bool GameSum::is_cpp() const {
    return std::ranges::all_of(games, [](const Game* game) { return game->file().cpp != nullptr; });
}

bool GameSum::has_cpp() const {
    return std::ranges::any_of(games, [](const Game* game) { return game->file().cpp != nullptr; });
}

}  // namespace grundy::app
