#include "contest/emit/candidate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "base/text.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_candidate_output = 1 << 28;
constexpr double idle_megabytes = 16;  // less than this is mostly the process itself
constexpr std::chrono::seconds max_listing_time(20);

double megabytes_of(const ProgramRun& run) { return static_cast<double>(run.peak_bytes) * 0x1p-20; }

std::string input_in_brief(std::string_view input) {
    input = input.substr(0, 1000);
    std::string words;
    for (std::string_view word = take_word(input); !word.empty(); word = take_word(input)) {
        words += fmt::format("{}{}", words.empty() ? "" : " ", word);
    }
    return "the input '" + shortened(words, 60) + "'";
}

void require_success(const ProgramRun& run, const std::string& where) {
    if (run.exit.succeeded()) return;
    if (run.exit.signal == SIGILL || run.exit.signal == SIGTRAP) {  // the overflow checks
        throw Overflows("it fails " + where + ": integer overflow; try --language python");
    }
    std::string why = run.exit.signal != 0 ? strsignal(run.exit.signal)
                                           : fmt::format("status {}", run.exit.status);
    for (const std::string_view line : lines_of(run.errors)) {
        if (!line.empty()) why = shortened(line);
    }
    throw Rejected("it fails " + where + ": " + why);
}

}  // namespace

Candidate::Candidate(const RulesProblem& problem, const CommandWords& command, JudgeLimits limits)
    : problem_(problem), limits_(limits) {
    // A runaway must not take the machine's memory. Address space may be far more than is used.
    const std::int64_t kilobytes = static_cast<std::int64_t>(4 * limits.megabytes + 512) * 1024;
    command_ = {"/bin/sh", "-c", fmt::format("ulimit -v {}; exec \"$@\"", kilobytes), "sh"};
    command_.insert(command_.end(), command.begin(), command.end());
}

void Candidate::check(std::span<const SolvedTest> tests) {
    const auto [input, expected] = problem_.write(tests);
    const ProgramRun ran = run(input, problem_.counts().is_stated ? 1 : tests.size());
    require_success(ran, "on " + input_in_brief(input));
    if (const auto mismatch = problem_.check(input, expected, ran.output, true)) {
        const auto wrong = tests.subspan(std::min(mismatch->index, tests.size() - 1), 1);
        throw DiffersFromRules("it gives a wrong answer on " +
                               input_in_brief(problem_.write(wrong).first));
    }
}

double Candidate::cost(std::span<const Case> tests, bool may_fail) {
    std::vector<const Case*> cases;
    for (const Case& test : tests) cases.push_back(&test);
    while (std::ssize(cases) < problem_.counts().min) cases.push_back(&tests.back());
    const std::string input = problem_.space().format().write(cases);
    const ProgramRun ran = run(input, 1);
    if (!may_fail) require_success(ran, "on " + input_in_brief(input));
    return std::max(ran.exit.cpu_seconds / limits_.seconds,
                    (megabytes_of(ran) - idle_megabytes) / limits_.megabytes);
}

std::string Candidate::list_moves(const std::string& input, bool may_fail) {
    CommandWords command = command_;
    command.emplace_back("list");
    const ContestContext& context = problem_.context();
    const ProgramRun ran = run_program(command, input, max_listing_time, max_candidate_output,
                                       context.scratch, context.budget());
    if (!may_fail) require_success(ran, "as it lists the moves of a large test");
    return ran.output.substr(0, ran.output.rfind('\n') + 1);
}

/// `inputs` is over 1 where nothing says that a judge would give so many tests at once.
ProgramRun Candidate::run(const std::string& input, std::size_t inputs) {
    const ContestContext& context = problem_.context();
    const auto count = static_cast<double>(inputs);
    const std::chrono::duration<double> slice(limits_.seconds * std::min(count, 5.0) * 1.25 + 0.5);
    ProgramRun ran = run_program(command_, input, slice, max_candidate_output, context.scratch,
                                 context.budget());
    if (ran.timed_out || ran.exit.cpu_seconds / count > limits_.seconds) {
        throw Rejected(fmt::format("it needs more than {:g} s (--timeout) on {}", limits_.seconds,
                                   input_in_brief(input)));
    }
    if (inputs == 1) {
        seconds_ = std::max(seconds_, ran.exit.cpu_seconds);
        megabytes_ = std::max(megabytes_, megabytes_of(ran));
    }
    if (megabytes_ > limits_.megabytes) {
        throw Rejected(fmt::format("it needs {:.0f} MB, more than {:g} (--judge-memory), on {}",
                                   megabytes_, limits_.megabytes, input_in_brief(input)));
    }
    return ran;
}

}  // namespace grundy::app
