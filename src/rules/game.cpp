#include "rules/game.hpp"

#include <algorithm>

#include "rules/python_client.hpp"

namespace grundy::app {

RulesFile::RulesFile(Worker& worker, std::string game) : name(std::move(game)) {
    const Value about = python::describe_file(worker, name);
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
    return python::single_values(worker, name, words);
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
    const python::OpenedGame opened = python::open_game(worker, file_.name, parameters_, misere);
    handle_ = opened.handle;
    convention_ = opened.convention;
}

Game::~Game() {
    try {
        python::close_game(worker_, handle_);
    } catch (...) {
        // Out of memory: the game stays open until the worker ends.
    }
}

std::vector<Value> Game::start(const Value& values) {
    return python::start(worker_, handle_, values);
}

bool Game::valid(const Value& values) {
    return !file_.defines("valid") || python::valid(worker_, handle_, values);
}

Result Game::result(const Value& position) {
    if (!file_.has_result) return Result::none;
    return python::result(worker_, handle_, position);
}

std::optional<std::string> Game::show(const Value& position) {
    if (!file_.defines("show")) return std::nullopt;
    return python::show(worker_, handle_, position);
}

void Game::for_each_move(const Value& position, Player mover,
                         const std::function<bool(Move&&)>& visit) {
    std::size_t count = 16;
    std::vector<Move> batch = python::first_moves(worker_, handle_, position, mover, count);
    while (true) {
        for (Move& move : batch) {
            if (!visit(std::move(move))) return;
        }
        if (batch.size() < count) return;
        count = std::min<std::size_t>(2 * count, 2048);
        batch = python::more_moves(worker_, handle_, count);
    }
}

}  // namespace grundy::app
