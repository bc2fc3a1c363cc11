#include "cli/contest_call.hpp"

namespace grundy::app {

Command emit_command() {
    return {"emit",
            "GAME name=lo..hi ...",
            "print a submission for a judge",
            with_contest_options(
                {{"--language", "cpp|python", "of the submission (default: cpp)"},
                 {"--samples", "DIR", "first check the rules against these .in and .out files"},
                 {"--timeout", "SECONDS", "the judge's time limit (default: 2)"},
                 {"--judge-memory", "MB", "the judge's memory limit (default: 256)"}}),
            {"grundy emit bash n=1..1e18 m=1..1e18",
             "grundy emit subtract_square n=1..1000 --input n --method search --language python"},
            [](const Invocation& invocation) {
                return call_contest("contest.emit.command:run", invocation);
            }};
}

}  // namespace grundy::app
