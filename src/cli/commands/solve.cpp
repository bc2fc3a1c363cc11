#include "analysis/solve.hpp"

#include <algorithm>

#include "cli/run.hpp"
#include "report/solution.hpp"

namespace grundy::app {
namespace {

ExitStatus run_solve(const Invocation& invocation) {
    Run run(invocation);
    Worker worker(run.budget());
    const Question question{parse_summands(worker, invocation.words), run.settings(),
                            invocation.has("--all-moves"), invocation.has("--line")};
    for (const Summand& summand : question.summands) run.warn_about(summand.file);
    const Solution solution = solve(worker, question);
    if (invocation.has("--json")) {
        run.print_json(solution_json(solution));
    } else {
        run.print(solution_text(question, solution));
    }
    return answered;
}

}  // namespace

Command solve_command() {
    return {"solve",
            "GAME name=value ... [+ [GAME] name=value ...]",
            "who wins, and how",
            with_game_options({{"--all-moves", "", "list every winning move"},
                               {"--line", "", "show best play to the end"}}),
            {"grundy solve bash_plus n=13 m=2 k=6", "grundy solve nim heaps=[3,5,7] --all-moves",
             "grundy solve kayles n=7 + bash n=10 m=3", "grundy solve tic_tac_toe --line"},
            run_solve};
}

}  // namespace grundy::app
