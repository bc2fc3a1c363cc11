#include "cli/contest_call.hpp"

namespace grundy::app {

Command tests_command() {
    return {"tests",
            "GAME name=lo..hi ... --out DIR",
            "write a judge's test files",
            with_contest_options(
                {{"--out", "DIR", "the folder for 01.in, 01.out and so on"},
                 {"--problem", "ID", "a founding problem, in place of GAME and its format"},
                 {"--count", "N", "how many files, before those of --kill (default: 20)"},
                 {"--batch", "N", "the most tests in one file, if the format has t*(...)"},
                 {"--kill", "COMMAND", "add a test that this wrong solution fails; repeatable"},
                 {"--timeout", "SECONDS", "how long one run of it may take (default: 2)"},
                 {"--force", "", "replace the numbered tests that DIR holds"},
                 {"--seed", "N", "for the random tests (default: 0)"}}),
            {"grundy tests nim t=1..50 n=1..4 'heaps=[1..9]' --out nim-tests --count 8"},
            [](const Invocation& invocation) {
                return call_contest("contest.setting:run", invocation);
            }};
}

}  // namespace grundy::app
