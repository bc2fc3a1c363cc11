#include "rules/game.hpp"

#include <algorithm>

namespace grundy::app {

RulesFile::RulesFile(Worker& worker, std::string game) : name(std::move(game)) {
    const Value about = worker.call("rules.session:describe", {name});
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
    return worker.call("rules.session:single_values", {name, words});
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

std::string RulesFile::describe(const Value& position) const {
    std::string text;
    for (std::size_t i = 0; i < position_names.size(); ++i) {
        text += (i > 0 ? ", " : "") + position_names[i] + "=" + to_python(position.at(i));
    }
    return text;
}

Game::Game(Worker& worker, RulesFile file, const Value& values, bool misere)
    : worker_(worker), file_(std::move(file)), parameters_(file_.parameters_among(values)) {
    const Value opened = worker.call("rules.session:open_game", {file_.name, parameters_, misere});
    handle_ = opened.at(0);
    misere_ = opened.at(1).boolean();
    if (const std::string& endless = opened.at(2).text(); endless != "draw") {
        endless_ = endless == "left" ? Player::left : Player::right;
    }
}

Game::~Game() {
    try {
        worker_.call_later("rules.session:close_game", {handle_});
    } catch (...) {
        // Out of memory: the game stays open until the worker ends.
    }
}

std::vector<Value> Game::start(const Value& values) {
    return worker_.call("rules.session:start", {handle_, values}).items();
}

bool Game::valid(const Value& values) {
    return !file_.defines("valid") ||
           worker_.call("rules.session:valid", {handle_, values}).boolean();
}

Result Game::result(const Value& position) {
    if (!file_.has_result) return Result::none;
    return static_cast<Result>(worker_.call("rules.session:result", {handle_, position}).integer());
}

std::optional<std::string> Game::show(const Value& position) {
    if (!file_.defines("show")) return std::nullopt;
    return worker_.call("rules.session:show", {handle_, position}).text();
}

void Game::for_each_move(const Value& position, Player mover,
                         const std::function<bool(Move&&)>& visit) {
    std::size_t most = 16;
    Value batch = worker_.call("rules.session:first_moves",
                               {handle_, position, mover == Player::left ? 0 : 1, most});
    while (true) {
        for (const Value& move : batch.items()) {
            const auto line = static_cast<int>(move.at(3).integer());
            if (!visit({move.at(0).items(), move.at(1).boolean(), move.at(2), line, move.at(4)})) {
                return;
            }
        }
        if (batch.items().size() < most) return;
        most = std::min<std::size_t>(2 * most, 2048);
        batch = worker_.call("rules.session:more_moves", {handle_, most});
    }
}

}  // namespace grundy::app
