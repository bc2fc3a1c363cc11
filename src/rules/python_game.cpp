#include "rules/python_game.hpp"

#include <algorithm>

#include "rules/python_client.hpp"

namespace grundy::app {

PythonGame::PythonGame(Worker& worker, RulesFile rules, const Value& values, bool misere)
    : Game(worker, std::move(rules), values) {
    const python::OpenedGame opened = python::open_game(worker, file().name, parameters(), misere);
    handle_ = opened.handle;
    convention() = opened.convention;
}

PythonGame::~PythonGame() {
    try {
        python::close_game(worker(), handle_);
    } catch (...) {
        // Out of memory: the game stays open until the worker ends.
    }
}

std::vector<Value> PythonGame::start(const Value& values) {
    return python::start(worker(), handle_, values);
}

bool PythonGame::valid(const Value& values) {
    return !file().defines("valid") || python::valid(worker(), handle_, values);
}

std::vector<StartParts> PythonGame::starts(std::span<const Value> values, bool checks_valid) {
    return python::starts(worker(), handle_, values, checks_valid);
}

std::string PythonGame::valid_run(const Value& values, const std::string& name,
                                  std::int64_t count) {
    return python::valid_run(worker(), handle_, values, name, count);
}

Result PythonGame::result(const Value& position) {
    if (!file().has_result) return Result::none;
    return python::result(worker(), handle_, position);
}

std::optional<std::string> PythonGame::show(const Value& position) {
    if (!file().defines("show")) return std::nullopt;
    return python::show(worker(), handle_, position);
}

void PythonGame::for_each_move(const Value& position, Player mover,
                               const std::function<bool(Move&&)>& visit) {
    std::size_t count = 16;
    std::vector<Move> batch = python::first_moves(worker(), handle_, position, mover, count);
    while (true) {
        for (Move& move : batch) {
            if (!visit(std::move(move))) return;
        }
        if (batch.size() < count) return;
        count = std::min<std::size_t>(2 * count, 2048);
        batch = python::more_moves(worker(), handle_, count);
    }
}

}  // namespace grundy::app
