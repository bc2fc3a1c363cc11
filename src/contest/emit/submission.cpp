#include "contest/emit/submission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/files.hpp"
#include "base/text.hpp"
#include "contest/emit/cpp_rules_text.hpp"
#include "contest/emit/required_tests.hpp"
#include "contest/emit/worst_input.hpp"
#include "rules/contest_client.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t surveyed_tests = 40;

class SubmissionWriter {
public:
    SubmissionWriter(RulesProblem& problem, std::vector<SolvedTests> samples, JudgeLimits limits,
                     Language language)
        : problem_(problem),
          context_(problem.context()),
          limits_(limits),
          language_(language),
          tests_(problem, std::move(samples), language == Language::python) {}

    Submission best() {
        const std::optional<Method> method = problem_.law_method();
        std::string reasons;
        if (!method) {
            reasons += "\n  - " + problem_.why_no_law();
        } else if (!problem_.law_covers(tests_.searched())) {
            // A law about the parts of a sum has ranges of its own.
            reasons += "\n  - the law that was found does not cover all of the ranges";
        } else {
            try {
                const Claim& claim = problem_.law()->law().claim;
                python::draft_from_law(context_.worker, to_string(claim.kind), claim.arguments,
                                       claim.source(), problem_.law()->is_of_parts());
                return passing(*method);
            } catch (const Unknown& error) {
                if (method == Method::law) report_if_wrong("from the law", error);
                reasons += fmt::format("\n  - the law cannot be used: {}", error.what());
            }
        }
        try {
            if (context_.settings.method != Method::law) return by_search();
        } catch (const Unknown& error) {
            report_if_wrong("that searches", error);
            reasons += fmt::format("\n  - {}", error.what());
        }
        if (const StatementLaw* guess = problem_.law(); guess != nullptr && !method) {
            const std::string text = guess->source() + "\n# " + guess->law().account;
            for (const std::string_view line : lines_of(text)) {
                reasons += fmt::format("\n{}{}", line.empty() ? "" : "    ", line);
            }
        }
        throw Unknown(problem_.with_hints("cannot write a submission:" + reasons));
    }

private:
    /// Whether the rules are C++, which a submission holds as they are.
    [[nodiscard]] bool is_cpp() const { return problem_.statement().file.cpp != nullptr; }

    void report_if_wrong(std::string_view which, const Unknown& error) const {
        if (dynamic_cast<const DiffersFromRules*>(&error) == nullptr || is_cpp()) return;
        context_.settings.report_fault(
            fmt::format("grundy has a fault worth reporting: its submission {} is not used, as {}",
                        which, error.what()));
    }

    Submission by_search() {
        const std::vector<Case>& searched = tests_.searched();
        std::vector<Case> surveyed;
        for (std::size_t i = 0; i < searched.size(); i += searched.size() / surveyed_tests + 1) {
            surveyed.push_back(searched[i]);
        }
        if (tests_.is_too_large() ||
            (!is_cpp() &&
             !python::survey_for_search(context_.worker, problem_.statement().rows(surveyed),
                                        problem_.statement().row(tests_.limits()))) ||
            (problem_.has_formula() && !tests_.largest().empty() &&
             !problem_.is_searchable(tests_.largest().front()))) {
            throw Rejected("the ranges are too large to search within a judge's time");
        }
        if (const std::optional<std::string> untested = tests_.untested()) {
            throw Rejected("a search could not be timed at the limits: " + *untested +
                           "; narrow the range, or let the rules' `sample` build large tests");
        }
        if (is_cpp()) {
            const std::string text = submission_of_cpp_rules(problem_, heading(Method::search));
            return tested(Method::search, text, text);
        }
        python::draft_search(context_.worker);
        return passing(Method::search);
    }

    /// What the program rests on, and where it came from.
    [[nodiscard]] std::vector<std::string> heading(Method method) const {
        const Statement& statement = problem_.statement();
        std::string origin = "Written by grundy for " +
                             std::filesystem::path(statement.file.name).filename().string() +
                             statement.typed;
        if (context_.settings.misere) origin += " --misere";
        if (context_.settings.first == Player::right) origin += " --first right";
        std::ranges::replace(origin, '\\', '/');  // which would continue a comment
        if (method == Method::law) return {"The law is proved.", origin};
        if (method == Method::search) {
            return {"No law is used, proved or guessed: this searches the game.", origin};
        }
        return {"The law is a GUESS, not proved: it only agrees with a search on small inputs.",
                origin};
    }

    /// The last draft, in the narrowest integers that pass.
    Submission passing(Method method) {
        Worker& worker = context_.worker;
        if (language_ == Language::python) {
            const std::string text = python::python_submission(worker, heading(method));
            return tested(method, text, text);
        }
        const python::CppTranslation translation = python::translate_draft(worker);
        for (const std::string& type : translation.integer_types) {
            const std::string text = python::cpp_submission(worker, heading(method), type, false);
            const std::string built =
                python::cpp_submission(worker, heading(method), type, method == Method::search);
            try {
                Submission submission = tested(method, text, built);
                if (type == "__int128" && !translation.is_bounded) {
                    context_.settings.note(
                        "the ranges do not bound every integer in it; no test overflowed 128 bits");
                }
                return submission;
            } catch (const Overflows&) {
                if (type == translation.integer_types.back()) throw;
            }
        }
        throw std::logic_error("the translation names no type of integers");
    }

    CommandWords build(const std::string& text) {
        const bool in_python = language_ == Language::python;
        const std::string path = context_.scratch + "/submission" + (in_python ? ".py" : ".cpp");
        replace_file(path, text);
        if (in_python) return {find_python(), "-I", "-S", path};
        try {
            // Overflow stops the program, so that a test cannot pass by luck.
            return {compile_program(context_, path,
                                    {is_cpp() ? "-std=c++20" : "-std=c++17", "-O2", "-w",
                                     "-fsanitize=signed-integer-overflow,shift-exponent",
                                     "-fsanitize-undefined-trap-on-error"})};
        } catch (const DoesNotCompile& error) {
            constexpr std::string_view mark = "error: ";
            std::string_view why = error.what();
            if (const std::size_t at = why.find(mark); at != std::string_view::npos) {
                why = lines_of(why.substr(at)).front().substr(mark.size());
            }
            throw Rejected("its C++ does not compile (" + shortened(why) + ")" +
                           (is_cpp() ? "" : "; try --language python"));
        }
    }

    std::optional<std::string> difference_in_moves(Candidate& candidate, const std::string& text) {
        Worker& worker = context_.worker;
        if (!std::exchange(moves_are_recorded_, true)) {
            python::record_moves(worker, problem_.statement().rows(tests_.for_comparing_moves()));
        }
        if (language_ == Language::python) return python::python_difference(worker, text);
        // At positions that play need not reach, integers may overflow and stop the program.
        for (const bool reachable : {true, false}) {
            const std::string output =
                candidate.list_moves(python::listing_input(worker, reachable), !reachable);
            if (auto difference = python::listing_difference(worker, output)) return difference;
        }
        return std::nullopt;
    }

    /// `built` is `text` with what is needed to compare its moves with CPython's.
    Submission tested(Method method, const std::string& text, const std::string& built) {
        Candidate candidate(problem_, build(built), limits_);
        Submission submission{text, method};
        for (const SolvedTests& input : tests_.inputs()) {
            candidate.check(input);
            submission.tests += std::ssize(input);
        }
        if (method == Method::search && !is_cpp()) {
            if (const auto difference = difference_in_moves(candidate, text)) {
                throw DiffersFromRules(*difference);
            }
        }
        std::vector<Case> others = tests_.largest();
        others.insert(others.end(), tests_.unsolved().rbegin(), tests_.unsolved().rend());
        seek_worst_input(
            problem_, tests_.large_inputs(),
            [&](std::span<const Case> tests) { return candidate.cost(tests, false); },
            tests_.corners(), others, method == Method::search);
        if (method != Method::search && tests_.untested()) time_beyond_valid(candidate);
        submission.seconds = candidate.seconds();
        submission.megabytes =
            std::max<std::int64_t>(static_cast<std::int64_t>(std::ceil(candidate.megabytes())), 1);
        return submission;
    }

    /// A law is a formula over the whole of the ranges, whatever `valid` says.
    void time_beyond_valid(Candidate& candidate) {
        LargeInputs anything(problem_, std::nullopt);
        const std::vector<Case> corners = anything.corners();
        if (const std::optional<std::string> untested = anything.shortfall(corners)) {
            throw Rejected("it could not be timed at the limits: " + *untested);
        }
        seek_worst_input(
            problem_, anything,
            [&](std::span<const Case> tests) { return candidate.cost(tests, true); }, corners, {},
            false);
    }

    RulesProblem& problem_;
    const ContestContext& context_;
    JudgeLimits limits_;
    Language language_;
    RequiredTests tests_;
    bool moves_are_recorded_ = false;
};

}  // namespace

void check_ranges_for_submission(const RulesProblem& problem) {
    const Statement& statement = problem.statement();
    const auto& note = problem.context().settings.note;
    for (const Range& range : statement.ranges) {
        if (range.of_integers() && !range.high) {
            throw BadInput(
                fmt::format("{}={} has no end; a submission needs the statement's limits",
                            statement.names[range.slot], range.typed));
        }
    }
    for (const Slot slot : statement.unstated) {
        note(fmt::format(
            "warning: {0} has no range, so only {0}=1..{1} is tested; give the statement's",
            statement.names[slot], statement.max_length));
    }
    if (statement.format.count_name && !problem.counts().is_stated) {
        note(fmt::format(
            "warning: {} has no range, so time and memory are checked for one test only",
            statement.names[*statement.format.count_name]));
    }
}

Submission write_submission(RulesProblem& problem, std::vector<SolvedTests> samples,
                            JudgeLimits limits, Language language) {
    if (problem.statement().file.cpp && language == Language::python) {
        throw BadInput("rules in C++ give a submission in C++; leave out --language python");
    }
    return SubmissionWriter(problem, std::move(samples), limits, language).best();
}

}  // namespace grundy::app
