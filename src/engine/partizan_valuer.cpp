#include "engine/partizan_valuer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/answer_check.hpp"
#include "engine/growth.hpp"
#include "rules/probes.hpp"
#include "rules/time_slice.hpp"

namespace grundy::app {

Valuer::Valuer(Game& game, const Settings& settings, GameStore& store)
    : game_sum_({&game}, settings, true), store_(store) {
    if (game.misere() || game.file().scoring) {
        throw HasNoValue(
            fmt::format("{}: a {} game has no canonical form; 'grundy solve' solves it",
                        game.file().name, game.misere() ? "misère" : "scoring"));
    }
    game_sum_.settings.outcome_only = false;
    if (game_sum_.traits.has_nimbers()) nimbers_.emplace(game_sum_);
    if (settings.engine != EngineKind::python) boards_ = board_search(game.file(), store);
}

std::vector<ShortGame> Valuer::values(const std::vector<Value>& positions) {
    SumState all;
    for (const Value& position : positions) all.parts.push_back({0, position});
    if (nimbers_ && !positions.empty()) {
        const std::optional<Nimber> nimber = nimbers_->evaluate(all).grundy;
        evaluated_ = nimber.has_value();
        if (nimber) return {store_.star(*nimber)};
        nimbers_.reset();  // there is a cycle, and the search below will name it
    }
    std::vector<ShortGame> found;
    found.reserve(positions.size());
    for (const Value& position : positions) {
        const auto value = boards_ ? boards_->value(position) : std::nullopt;
        found.push_back(value ? *value : by_rules(position, all));
    }
    return found;
}

EngineKind Valuer::engine() const {
    if (evaluated_) return nimbers_->engine();
    return graph_ ? graph_->engine() : EngineKind::native;
}

std::uint64_t Valuer::positions() const {
    if (evaluated_) return nimbers_->positions();
    return (boards_ ? boards_->positions() : 0) + (graph_values_ ? graph_values_->positions() : 0);
}

ShortGame Valuer::by_rules(const Value& position, const SumState& all) {
    while (true) {
        try {
            while (!graph_) advance(all);
            const ShortGame value = by_graph(position);
            if (!std::exchange(checked_, true)) check_canonical(position);
            return value;
        } catch (const NativeGaveUp& reason) {
            why_not_native_ = reason.what();
        } catch (const TimeSliceEnded&) {
        }
        graph_values_.reset();
        graph_.reset();
    }
}

ShortGame Valuer::by_graph(const Value& position) {
    try {
        const TimeSlice time_slice(game_sum_.worker(), slice_);
        return {store_.forms(), graph_values_->value(graph_->intern({{0, position}}).at(0))};
    } catch (const detail::NotAShortGame& refusal) {
        throw HasNoValue(
            fmt::format("{}: no canonical form: {} at {}\n  'grundy solve' solves such games.",
                        game_sum_.games[0]->file().name, refusal.what(),
                        game_sum_.describe(graph_->part(refusal.position()))));
    } catch (const LimitReached& reached) {
        if (reached.limit() == Limit::cancelled) throw;
        throw LimitReached(reached.limit(), reached.what() + describe_growth(game_sum_, *graph_));
    }
}

void Valuer::check_canonical(const Value& start) {
    Game& game = *game_sum_.games[0];
    if (!game.file().defines("canonical")) return;
    slice_.reset();
    const auto options = [&](const Value& position, Player mover) {
        std::vector<Move> moves;
        game.for_each_move(position, mover, [&](Move&& move) {
            moves.push_back(std::move(move));
            return true;
        });
        std::vector<ShortGame> values;
        for (const Move& move : moves) {
            ShortGame& sum = values.emplace_back(store_.number(0));
            for (const Value& part : move.parts) sum = sum + by_graph(part);
        }
        return values;
    };
    for (const Player mover : {Player::left, Player::right}) {
        for (const Probe& probe : probe_rules(game, {&start, 1}, mover, {20'000, 1000})) {
            if (probe.raises || probe.result != Result::none || probe.canonical == probe.position)
                continue;
            const ShortGame own = store_.game(options(probe.position, Player::left),
                                              options(probe.position, Player::right));
            if (own != by_graph(probe.position))
                refuse_answers(game_sum_, {{{0, probe.position}}, mover}, engine());
        }
    }
}

void Valuer::advance(const SumState& all) {
    const Settings& settings = game_sum_.settings;
    stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
    slice_.reset();
    if (game_sum_.is_cpp() || (stage_ == Stage::native && settings.engine != EngineKind::python)) {
        graph_ = native_sum_graph(game_sum_, all, Compiling::allowed);
    } else if (stage_ == Stage::python_briefly && settings.engine == EngineKind::automatic) {
        slice_ = std::chrono::milliseconds(200);  // about as long as a compile
        graph_ = python_sum_graph(game_sum_);
    } else if (stage_ >= Stage::python) {
        if (settings.engine == EngineKind::native)
            throw Unknown("--engine native: " + why_not_native_);
        if (!why_not_native_.empty()) {
            settings.note("running in CPython, which is slower: " + why_not_native_);
        }
        graph_ = python_sum_graph(game_sum_);
    }
    if (graph_) graph_values_.emplace(graph_->graph(), store_.forms(), !game_sum_.traits.partizan);
}

SumValuer::SumValuer(const GameSum& game_sum, GameStore& store) {
    for (Game* game : game_sum.games) valuers_.emplace_back(*game, game_sum.settings, store);
}

std::vector<ShortGame> SumValuer::values(const SumState& state) {
    std::vector<std::vector<Value>> positions(valuers_.size());
    for (const Part& part : state.parts) positions[part.game].push_back(part.position);
    std::vector<ShortGame> found;
    for (std::size_t game = 0; game < valuers_.size(); ++game) {
        for (const ShortGame value : valuers_[game].values(positions[game])) found.push_back(value);
    }
    return found;
}

std::uint64_t SumValuer::positions() const {
    std::uint64_t count = 0;
    for (const Valuer& valuer : valuers_) count += valuer.positions();
    return count;
}

EngineKind SumValuer::engine() const {
    const bool python = std::ranges::count(valuers_, EngineKind::python, &Valuer::engine) > 0;
    return python ? EngineKind::python : EngineKind::native;
}

}  // namespace grundy::app
