#include "analysis/partizan_valuer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/growth.hpp"
#include "analysis/impatience.hpp"

namespace grundy::app {

Valuer::Valuer(Game& game, const Settings& settings, GameStore& store)
    : match_({&game}, settings, true), store_(store) {
    if (game.misere() || game.file().scoring) {
        throw HasNoValue(
            fmt::format("{}: a {} game has no canonical form; 'grundy solve' solves it",
                        game.file().name, game.misere() ? "misère" : "scoring"));
    }
    match_.settings.outcome_only = false;
    if (match_.traits.has_nimbers()) nimbers_.emplace(match_);
    if (settings.engine != Engine::python) boards_ = board_search(game.file(), store);
}

std::vector<ShortGame> Valuer::values(const std::vector<Value>& positions) {
    Situation all;
    for (const Value& position : positions) all.parts.push_back({0, position});
    if (nimbers_ && !positions.empty()) {
        const std::optional<Nimber> nimber = nimbers_->rate(all).grundy;
        rated_ = nimber.has_value();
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

Engine Valuer::engine() const {
    if (rated_) return nimbers_->engine();
    return graph_ ? graph_->engine() : Engine::native;
}

std::uint64_t Valuer::positions() const {
    if (rated_) return nimbers_->positions();
    return (boards_ ? boards_->positions() : 0) + (graph_values_ ? graph_values_->positions() : 0);
}

ShortGame Valuer::by_rules(const Value& position, const Situation& all) {
    while (true) {
        try {
            while (!graph_) advance(all);
            return by_graph(position);
        } catch (const NativeGaveUp& reason) {
            why_not_native_ = reason.what();
        } catch (const OutOfPatience&) {
        }
        graph_values_.reset();
        graph_.reset();
    }
}

ShortGame Valuer::by_graph(const Value& position) {
    try {
        const Impatience impatience(match_.worker(), patience_);
        return {store_.forms(), graph_values_->value(graph_->intern({{0, position}}).at(0))};
    } catch (const detail::NotAShortGame& refusal) {
        throw HasNoValue(
            fmt::format("{}: no canonical form: {} at {}\n  'grundy solve' solves such games.",
                        match_.games[0]->file().name, refusal.what(),
                        match_.describe(graph_->part(refusal.position()))));
    } catch (const LimitReached& reached) {
        if (reached.limit() == Limit::cancelled) throw;
        throw LimitReached(reached.limit(), reached.what() + describe_growth(match_, *graph_));
    }
}

void Valuer::advance(const Situation& all) {
    const Settings& settings = match_.settings;
    stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
    patience_.reset();
    if (stage_ == Stage::python_briefly && settings.engine == Engine::automatic) {
        patience_ = std::chrono::milliseconds(200);  // about as long as a compile
        graph_ = python_match_graph(match_);
    } else if (stage_ == Stage::native && settings.engine != Engine::python) {
        graph_ = native_match_graph(match_, all, Compiling::allowed);
    } else if (stage_ >= Stage::python) {
        if (settings.engine == Engine::native) throw Unknown("--engine native: " + why_not_native_);
        if (!why_not_native_.empty()) {
            settings.note("running in CPython, which is slower: " + why_not_native_);
        }
        graph_ = python_match_graph(match_);
    }
    if (graph_) graph_values_.emplace(graph_->graph(), store_.forms(), !match_.traits.partizan);
}

MatchValuer::MatchValuer(const Match& match, GameStore& store) {
    for (Game* game : match.games) valuers_.emplace_back(*game, match.settings, store);
}

std::vector<ShortGame> MatchValuer::values(const Situation& situation) {
    std::vector<std::vector<Value>> positions(valuers_.size());
    for (const Part& part : situation.parts) positions[part.game].push_back(part.position);
    std::vector<ShortGame> found;
    for (std::size_t game = 0; game < valuers_.size(); ++game) {
        for (const ShortGame value : valuers_[game].values(positions[game])) found.push_back(value);
    }
    return found;
}

std::uint64_t MatchValuer::positions() const {
    std::uint64_t count = 0;
    for (const Valuer& valuer : valuers_) count += valuer.positions();
    return count;
}

Engine MatchValuer::engine() const {
    const bool python = std::ranges::count(valuers_, Engine::python, &Valuer::engine) > 0;
    return python ? Engine::python : Engine::native;
}

}  // namespace grundy::app
