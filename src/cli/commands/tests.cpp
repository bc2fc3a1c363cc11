#include <algorithm>

#include "cli/contest_run.hpp"
#include "report/contest_report.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_test_files = 1000;

ExitStatus run_tests(const Invocation& invocation) {
    ContestRun run(invocation);
    TestSetOptions options;
    options.folder = invocation.text("--out").value_or("");
    options.files = run.count("--count").value_or(options.files);
    options.max_batch = run.count("--batch");
    options.seed = run.seed();
    options.force = invocation.has("--force");
    options.seconds = run.limit("--timeout", options.seconds);
    if (invocation.has("--kill")) options.wrong_commands = invocation.options.at("--kill");
    if (options.folder.empty()) throw BadInput("name the folder for the tests with --out DIR");
    if (options.files > max_test_files) {
        throw BadInput("--count may be at most " + std::to_string(max_test_files));
    }
    const std::unique_ptr<Problem> problem = run.open_problem();
    const TestSet set = write_test_set(run.context(), *problem, options);
    run.print(test_set_json(*problem, set),
              [&] { return test_set_text(*problem, set, options.folder); });
    const auto survives = [](const WrongSolution& wrong) { return !wrong.failed_file; };
    return std::ranges::any_of(set.wrong_solutions, survives) ? check_failed : answered;
}

}  // namespace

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
            run_tests};
}

}  // namespace grundy::app
