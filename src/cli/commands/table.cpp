#include <fmt/core.h>

#include "analysis/summary.hpp"
#include "cli/run.hpp"
#include "report/json.hpp"
#include "report/solution.hpp"

namespace grundy::app {
namespace {

ExitStatus run_table(const Invocation& invocation) {
    Run run(invocation);
    Worker worker(run.budget());
    const GameWords words(invocation.words);
    const Ranges ranges(worker, RulesFile(worker, words.game), words.values);
    run.warn_about(ranges.file);
    if (invocation.has("--summary")) {
        run.print_json(summarize(worker, ranges, run.settings()));
        return answered;
    }
    if (invocation.has("--json")) {
        std::string rows;
        sweep(worker, ranges, run.settings(), CellDetail::solutions, [&](const Cell& cell) {
            Value::Items row{"args", ranges.arguments(cell.point)};
            const Value solved = solution_json(*cell.solution);
            row.insert(row.end(), solved.items().begin(), solved.items().end());
            rows += rows.empty() ? "" : ",\n";
            append_json(Value::container(Value::Kind::dict, std::move(row)), rows);
        });
        run.print("{\"rows\": [\n" + rows + "\n]}\n");
        return answered;
    }
    sweep(worker, ranges, run.settings(), CellDetail::values, [&](const Cell& cell) {
        std::string line;
        for (const Value& coordinate : cell.point) line += to_python(coordinate) + "\t";
        line += to_string(cell.outcome);
        run.print(line + (cell.number().is_none() ? "" : "\t" + to_python(cell.number())) + "\n");
    });
    return answered;
}

}  // namespace

Command table_command() {
    return {"table",
            "GAME name=lo..hi ...",
            "values over ranges",
            with_game_options({{"--summary", "", "only the largest value, the zeros and the sum"}}),
            {"grundy table kayles n=0..83", "grundy table wythoff a=0..20 b=0..20"},
            run_table};
}

}  // namespace grundy::app
