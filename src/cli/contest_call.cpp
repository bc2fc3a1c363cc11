#include "cli/contest_call.hpp"

#include <limits>

#include "base/drafts.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/run.hpp"
#include "contest/judge.hpp"
#include "contest/judge_scanner.hpp"
#include "contest/oracle.hpp"
#include "contest/program_run.hpp"
#include "report/solution.hpp"

namespace grundy::app {
namespace {

/// Answers the requests of python/grundy/detail/contest/host.py.
class ContestHost {
public:
    ContestHost(Run& run, const Invocation& invocation, const TemporaryFolder& scratch)
        : run_(run), invocation_(invocation), scratch_(scratch) {}

    Value answer(const Value& request) {
        const std::string& kind = request.at(0).text();
        if (kind == "run") return run_once(request);
        if (kind == "solve" || kind == "line") return search(kind, request);
        if (kind == "draft") {
            if (!draft_) draft_.emplace(request.at(1).text());
            draft_->add(request.at(2).text(), request.at(3).text());
            return {};
        }
        if (kind == "commit") {
            if (draft_) draft_->commit(request.at(1).texts());
            draft_.reset();
            return {};
        }
        if (kind == "note") {
            run_.settings().note(request.at(1).text());
            return {};
        }
        const JudgeProblem& problem = find_judge_problem(request.at(1).text());
        if (kind == "problem") return problem.id;
        if (kind == "answer") return problem.answer(request.at(2).text());
        if (kind == "reasons") {
            JudgeScanner scanner(std::string_view(request.at(2).text()));
            return problem.solve(scanner, true);
        }
        const auto fault = problem.fault(request.at(2).text(), request.at(3).text());
        return fault ? Value::bytes(*fault) : Value();
    }

private:
    Value run_once(const Value& request) {
        ProgramRun ran = run_program(request.at(1).texts(), request.at(2).text(),
                                     std::chrono::duration<double>(request.at(3).real()),
                                     static_cast<std::size_t>(request.at(4).integer()),
                                     scratch_.path(), run_.budget());
        return Value::tuple({ran.exit.status, ran.exit.signal, ran.timed_out, ran.flooded,
                             Value::bytes(std::move(ran.output)),
                             Value::bytes(std::move(ran.errors)), Value(ran.exit.cpu_seconds),
                             ran.peak_bytes});
    }

    /// None if the search reaches a limit.
    Value search(const std::string& kind, const Value& request) {
        if (!referee_) referee_.emplace(run_.budget(), invocation_.words.at(0), run_.settings());
        const double seconds = request.at(2).real();
        try {
            if (kind == "line") {
                const auto [question, solution] = referee_->play_out(request.at(1), seconds);
                return solution_text(question, solution);
            }
            Value solved = Value::list();
            for (const Solution& solution : referee_->solve(request.at(1).items(), seconds)) {
                solved.push_back(solution_json(solution));
            }
            return solved;
        } catch (const LimitReached&) {
            referee_.reset();
            return {};
        }
    }

    Run& run_;
    const Invocation& invocation_;
    const TemporaryFolder& scratch_;
    std::optional<DraftFolder> draft_;
    std::optional<Oracle> referee_;
};

Value contest_request(const Invocation& invocation, const TemporaryFolder& scratch) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    Value options = Value::dict();
    for (const auto& [name, values] : invocation.options) options.set(name, values);
    for (const char* name : {"--tests", "--count", "--batch", "--seed"}) {
        const bool is_seed = std::string_view(name) == "--seed";
        if (const auto number = invocation.integer(name, is_seed ? 0 : 1, most)) {
            options.set(name, Value::list({*number}));
        }
    }
    for (const char* name : {"--timeout", "--time-limit", "--judge-memory"}) {
        if (const auto limit = invocation.positive(name)) {
            options.set(name, Value::list({Value(std::min(*limit, 1e6))}));
        }
    }
    const auto laws = cache_folder("laws");
    Value request = Value::dict();
    request.set("words", invocation.words).set("program", invocation.trailing);
    request.set("options", std::move(options)).set("scratch", scratch.path());
    request.set("include", install_prefix() + "/include");
    request.set("laws", laws ? Value(*laws) : Value());
    return request;
}

}  // namespace

std::vector<OptionSpec> with_contest_options(std::vector<OptionSpec> own) {
    own.insert(own.begin(), {{"--input", "FORMAT", "the judge's input, such as 't; t*(n; a[n])'"},
                             {"--answers", "WIN/LOSS[/DRAW]",
                              "the judge's words (default: first/second/draw)"}});
    auto options = with_game_options(std::move(own));
    std::erase_if(options, [](const OptionSpec& option) {
        return option.name == "--checkpoint" || option.name == "--outcome-only";
    });
    return options;
}

ExitStatus call_contest(std::string_view function, const Invocation& invocation) {
    Run run(invocation);
    const TemporaryFolder scratch;
    Worker worker(run.budget());
    ContestHost host(run, invocation, scratch);
    const Value done = worker.call(function, {contest_request(invocation, scratch)},
                                   [&](const Value& request) { return host.answer(request); });
    if (invocation.has("--json")) {
        run.print_json(done.at(2));
    } else {
        run.print(done.at(1).text());
    }
    return done.at(0).boolean() ? answered : check_failed;
}

}  // namespace grundy::app
