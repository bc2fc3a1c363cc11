#include <fmt/core.h>

#include "base/errors.hpp"
#include "cli/run.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {
namespace {

ExitStatus run_list(const Invocation& invocation) {
    if (!invocation.words.empty()) throw BadInput("list takes no '" + invocation.words[0] + "'");
    Run run(invocation);
    Worker worker(run.budget());
    const Value games = python::built_in_games(worker);
    if (invocation.has("--json")) {
        run.print_json(Value::dict().set("games", games));
        return answered;
    }
    for (const Value& game : games.items()) {
        std::string names;
        for (const std::string& name : game.at("names").texts()) names += " " + name + "=";
        run.print(fmt::format("{}{}\n    {}\n", game.at("name").text(), names,
                              game.at("summary").text()));
    }
    return answered;
}

}  // namespace

Command list_command() {
    return {"list",
            "",
            "the built-in games",
            {{"--json", "", "print one JSON object, with the path of each rules file"}},
            {"grundy list"},
            run_list};
}

}  // namespace grundy::app
