#include "contest/rules_problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grundy::app {
namespace {

constexpr double oracle_seconds = 8;
constexpr double law_seconds_if_huge = 90;
constexpr std::size_t max_explanation_lines = 30;
/// The largest size that is asked of `sample`, unless a length has a range.
constexpr std::int64_t default_sample_size = 32;

/// The rules may build a list of this length before any limit is noticed.
bool is_huge_value(const Datum& value) {
    if (value.is_integer()) return abs(value.integer()) > 10'000'000;
    return value.is_sequence() &&
           (value.length() > 2000 || std::ranges::any_of(value.items(), is_huge_value));
}

}  // namespace

RulesProblem::RulesProblem(const ContestContext& context, Statement statement,
                           SolutionPrinters printers)
    : Problem({statement.names, statement.format, statement.ranges, statement.max_length},
              statement.counts),
      context_(context),
      statement_(std::move(statement)),
      printers_(printers),
      told_(statement_.told()),
      cpp_(statement_.file.cpp ? std::make_unique<CppAnswerer>(context, statement_) : nullptr),
      keys_(cpp_ ? python::Words{cpp_->tells_score() ? "score" : "outcome"}
                 : python::describe_statement(context.worker,
                                              statement_.description(context.settings.first))),
      tells_outcome_only_(keys_ && keys_->size() == 1 && keys_->front() == "outcome") {
    method_.stops_early = tells_outcome_only_;
    if (context.settings.method == Method::law) {
        seek_law(nullptr);
        if (!law_method()) throw Unknown("--method law: " + why_no_law_);
    }
}

Value RulesProblem::for_python(const Case& test) const {
    Value::Items values;
    values.reserve(told_.size());
    for (const Slot slot : told_) values.push_back(test[slot].value());
    return Value::tuple(std::move(values));
}

Value RulesProblem::for_python(std::span<const Case> tests) const {
    Value::Items rows;
    rows.reserve(tests.size());
    for (const Case& test : tests) rows.push_back(for_python(test));
    return Value::list(std::move(rows));
}

std::optional<Case> RulesProblem::from_python(const Value& test) const {
    Case values = space().fixed();
    for (std::size_t i = 0; i < told_.size(); ++i) {
        values[told_[i]] = Datum::of(test.at(i));
        if (values[told_[i]].is_absent()) return std::nullopt;
    }
    return values;
}

Value RulesProblem::values_of(const Case& test) const {
    return cpp_ ? cpp_->values_of(test)
                : python::command_line_values(context_.worker, for_python(test));
}

bool RulesProblem::is_valid(const Case& test) {
    if (cpp_) return cpp_->is_valid(test);
    return !statement_.file.defines("valid") || python::is_valid(context_.worker, for_python(test));
}

bool RulesProblem::is_huge(const Case& test) const {
    return std::ranges::any_of(statement_.known,
                               [&](Slot slot) { return is_huge_value(test[slot]); });
}

std::vector<python::TestAnswer> RulesProblem::ask(std::span<const Case> tests,
                                                  python::AnswerMethod method) {
    std::string huge;
    for (const Case& test : tests) huge += static_cast<char>(is_huge(test));
    std::vector<python::TestAnswer> answers =
        cpp_ ? cpp_->answer(tests, method.checks_valid)
             : python::answer_tests(context_.worker, for_python(tests), huge, method);
    for (const python::TestAnswer& answer : answers) work_ += answer.work;
    return answers;
}

std::vector<Attempt> RulesProblem::attempt(std::span<const Case> tests) {
    std::vector<python::TestAnswer> answers = ask(tests, method_);
    std::vector<Attempt> attempts(answers.size());
    for (std::size_t i = 0; i < answers.size(); ++i) {
        attempts[i].is_valid = answers[i].kind != python::TestAnswer::Kind::invalid;
        attempts[i].work = answers[i].work;
        attempts[i].answer = line_of(tests[i], std::move(answers[i]));
    }
    return attempts;
}

std::optional<std::string> RulesProblem::answer_at_length(const Case& test) {
    using Kind = python::TestAnswer::Kind;
    const bool in_range = space().admits(test);  // a sample may not be
    const auto briefly = [&] {
        return ask({&test, 1}, {false, in_range && method_.uses_law, method_.stops_early}).front();
    };
    python::TestAnswer answer = briefly();
    if (answer.kind == Kind::too_large && in_range && !method_.uses_law) {
        seek_law(&test);
        if (method_.uses_law) answer = briefly();
    }
    if (answer.kind == Kind::too_large) return answer_by_oracle(test);
    return line_of(test, std::move(answer));
}

bool RulesProblem::is_small(const Case& test) {
    return ask({&test, 1}, {false, false, method_.stops_early}).front().kind !=
           python::TestAnswer::Kind::too_large;
}

std::optional<std::string> RulesProblem::line_of(const Case& test, python::TestAnswer answer) {
    switch (answer.kind) {
        case python::TestAnswer::Kind::outcome: return word_for(test, answer.outcome);
        case python::TestAnswer::Kind::line: return std::move(answer.line);
        case python::TestAnswer::Kind::small: return answer_by_oracle(test);
        default: return std::nullopt;
    }
}

std::optional<std::string> RulesProblem::answer_by_oracle(const Case& test) {
    const std::optional<Solution> solution = solve(test);
    if (!solution) return std::nullopt;
    if (statement_.file.defines("judge_output")) {
        return python::judge_output(context_.worker, for_python(test), printers_.json(*solution));
    }
    return tells_outcome_only_ ? word_for(test, solution->outcome) : to_python(solution->score);
}

std::string RulesProblem::word_for(const Case& test, Outcome outcome) {
    const std::size_t index = outcome == Outcome::win ? 0 : outcome == Outcome::loss ? 1 : 2;
    if (index < statement_.answers.size()) return statement_.answers[index];
    const Value values = values_of(test);
    std::string shown;
    for (std::size_t i = 0; i < values.items().size(); i += 2) {
        shown += " " + values.at(i).text() + "=" + shortened(to_python(values.at(i + 1)), 60);
    }
    throw BadInput("the game is a draw at" + shown + "; give --answers WIN/LOSS/DRAW");
}

ContestSolver& RulesProblem::oracle() {
    if (oracle_) return *oracle_;
    return oracle_.emplace(context_.budget(), statement_.file.name, context_.settings);
}

std::optional<Solution> RulesProblem::solve(const Case& test) {
    const Value values = values_of(test);
    try {
        return oracle().solve({values}, oracle_seconds).front();
    } catch (const LimitReached&) {
        oracle_.reset();
        return std::nullopt;
    }
}

std::optional<std::string> RulesProblem::best_play(const Case& test) {
    const Value values = values_of(test);
    try {
        const auto [question, solution] = oracle().play_out(values, oracle_seconds);
        return printers_.text(question, solution);
    } catch (const LimitReached&) {
        oracle_.reset();
        return std::nullopt;
    }
}

std::string RulesProblem::explain(const Case& test) {
    std::optional<std::string> play;
    if (!method_.uses_law || is_small(test)) play = best_play(test);
    if (!play) {
        if (!method_.uses_law || !law_) return "";
        return fmt::format("By this {} law:\n{}", law_->proved ? "proved" : "GUESSED, unproved",
                           law_->source);
    }
    std::vector<std::string_view> lines = lines_of(*play);
    lines.pop_back();  // how it was solved
    if (lines.size() > max_explanation_lines) {
        lines.erase(lines.begin() + max_explanation_lines - 4, lines.end() - 4);
        lines[max_explanation_lines - 5] = "      ...";
    }
    std::string text;
    for (const std::string_view line : lines) text += shortened(line, 200) + "\n";
    return text;
}

void RulesProblem::seek_law(const Case* large, double seconds) {
    if (law_ || !why_no_law_.empty()) return;
    const auto is_told_by_law = [](const std::string& key) {
        return key == "outcome" || key == "grundy" || key == "score";
    };
    if (context_.settings.method == Method::search) {
        why_no_law_ = "--method search uses no law";
        return;
    }
    if (cpp_) {
        why_no_law_ = "no law of rules in C++ can be proved";
        return;
    }
    if (!keys_ || !std::ranges::all_of(*keys_, is_told_by_law)) {
        why_no_law_ = "judge_output needs more than a law tells";
        return;
    }
    if (large == nullptr || is_huge(*large)) seconds = law_seconds_if_huge;
    python::LawSearch search = python::seek_statement_law(
        context_.worker, std::ranges::count(*keys_, "grundy") > 0,
        std::min(seconds, context_.seconds_left() / 2), cache_folder("laws"));
    for (const std::string& note : search.notes) context_.settings.note(note);
    law_ = std::move(search.law);
    why_no_law_ = search.why_not;
    if (law_ && !law_method()) {
        why_no_law_ = "a law was guessed but not proved; --trust-guess would use it";
    }
    use_law(true);
}

std::optional<Method> RulesProblem::law_method() const {
    if (law_ && law_->proved) return Method::law;
    if (law_ && context_.settings.trust_guess) return Method::guess;
    return std::nullopt;
}

std::string_view RulesProblem::outcome_of(std::string_view answer) const {
    return tells_outcome_only_ ? answer : std::string_view();
}

std::vector<std::vector<Case>> RulesProblem::opposites(std::span<const Case> tests,
                                                       std::size_t max_count) {
    std::vector<std::vector<Case>> found(tests.size());
    if (cpp_) {
        for (std::size_t i = 0; i < tests.size(); ++i) {
            found[i] = cpp_->after_winning_moves(tests[i], max_count);
        }
        return found;
    }
    const Value lists =
        python::after_winning_moves(context_.worker, for_python(tests), method_, max_count);
    for (std::size_t i = 0; i < tests.size(); ++i) {
        for (const Value& row : lists.at(i).items()) {
            if (std::optional<Case> test = from_python(row)) found[i].push_back(std::move(*test));
        }
    }
    return found;
}

std::optional<Case> RulesProblem::draw(Random& random, const Scale& scale) {
    if (is_enumerable()) return Problem::draw(random, scale);
    const Integer largest = std::max<Integer>(scale.length, 1);
    const bool at_the_limit = largest == longest_stated() && random.chance(0.75);
    const Integer least =
        at_the_limit ? std::max<Integer>(largest - largest / 16 - 1, 1) : (largest + 1) / 2;
    const std::int64_t size = random.uniform(least, largest).clamped();
    const Case given = statement_.sample(context_.worker, random.bits(), size);
    std::optional<Case> test = space().build(space().picker(random, scale), given);
    return test && space().admits(*test) ? test : std::nullopt;
}

std::optional<Integer> RulesProblem::longest_stated() const {
    std::optional<Integer> longest;
    for (const Slot slot : space().numbers()) {
        const std::optional<Expression>& high = space().range(slot).high;
        if (space().is_length(slot) && high && high->is_constant()) {
            longest = std::max(longest.value_or(0), high->at({}));
        }
    }
    return longest;
}

bool RulesProblem::is_near_the_limits(const Case& test) const {
    const std::optional<Integer> longest = is_enumerable() ? std::nullopt : longest_stated();
    return !longest || std::ranges::any_of(space().numbers(), [&](Slot slot) {
        return space().is_length(slot) && test[slot].integer() >= *longest - *longest / 10 - 1;
    });
}

Scale RulesProblem::widest() const {
    if (is_enumerable()) return Problem::widest();
    return {Integer(1) << 64, longest_stated().value_or(default_sample_size)};
}

Value RulesProblem::assumed() const {
    const Names& names = space().names();
    const std::string lengths = fmt::format("1..{}", statement_.max_length);
    Value ranges = Value::dict();
    for (const Slot slot : statement_.unstated) ranges.set(names[slot], lengths);
    for (const Slot slot : space().free_words()) ranges.set("len(" + names[slot] + ")", lengths);
    for (const Range& range : space().ranges()) {
        if (!range.of_integers() || range.high) continue;
        if (range.low.is_constant()) {
            const Interval ends = range.ends({});
            ranges.set(names[range.slot], ends.low.text() + ".." + ends.high.text());
        } else {
            ranges.set(names[range.slot],
                       fmt::format("{0}..{0}+{1}", range.low.text(), Range::open_end));
        }
    }
    if (!is_enumerable() && !longest_stated()) {
        ranges.set("size", fmt::format("1..{}", default_sample_size));
    }
    return ranges;
}

}  // namespace grundy::app
