#include "cli/contest_call.hpp"

namespace grundy::app {

Command stress_command() {
    return {
        "stress",
        "GAME name=lo..hi ... -- COMMAND ...",
        "hunt for an input that a program gets wrong",
        with_contest_options(
            {{"--problem", "ID", "a founding problem, in place of GAME and its format"},
             {"--samples", "DIR", "first check the rules against these .in and .out files"},
             {"--tests", "N", "how many tests to run (default: what fits in some seconds)"},
             {"--batch", "N", "the most tests in one run, if the format has t*(...)"},
             {"--timeout", "SECONDS", "how long one run may take (default: 2)"},
             {"--exact", "", "letter case and spacing must match too"},
             {"--seed", "N", "for the random tests (default: 0)"}}),
        {"grundy stress bash_plus n=1..20 m=1..2 k=1..4 -- grundy judge bash-plus",
         "grundy stress --problem paper-cut --tests 50 -- grundy judge paper-cut"},
        [](const Invocation& invocation) { return call_contest("contest.stress:run", invocation); },
        true};
}

}  // namespace grundy::app
