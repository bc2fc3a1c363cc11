#include "rules/contest_client.hpp"

namespace grundy::app::python {
namespace {

Value text_or_none(const std::optional<std::string>& text) { return text ? Value(*text) : Value(); }

std::optional<std::string> optional_text(const Value& reply) {
    return reply.is_none() ? std::nullopt : std::optional(reply.text());
}

std::optional<Value> optional_value(const Value& reply) {
    return reply.is_none() ? std::nullopt : std::optional(reply);
}

/// A braced list would copy the tests.
Value::Items tests_and(Value tests, const Value::Items& others = {}) {
    Value::Items arguments;
    arguments.push_back(std::move(tests));
    arguments.insert(arguments.end(), others.begin(), others.end());
    return arguments;
}

TestAnswer test_answer_from(const Value& reply, const Value& work) {
    using Kind = TestAnswer::Kind;
    TestAnswer answer;
    answer.work = work.integer();
    if (reply.is_none()) {
        answer.kind = Kind::too_large;
    } else if (reply.kind() == Value::Kind::boolean) {
        answer.kind = reply.boolean() ? Kind::small : Kind::invalid;
    } else if (reply.is_small_integer()) {
        const std::int64_t sign = reply.integer();
        answer.kind = Kind::outcome;
        answer.outcome = sign > 0 ? Outcome::win : sign < 0 ? Outcome::loss : Outcome::draw;
    } else {
        answer.kind = Kind::line;
        answer.line = reply.text();
    }
    return answer;
}

}  // namespace

std::optional<Value> parse_length(Worker& worker, const std::string& text) {
    return optional_value(worker.call("contest.reading:length", {text}));
}

Value::Items parse_ranges(Worker& worker, const std::optional<std::string>& name,
                          const Words& words, const Words& extra) {
    return worker.call("contest.reading:ranges", {text_or_none(name), words, extra}).items();
}

Words names_of_rules(Worker& worker, const std::string& name) {
    return worker.call("contest.reading:names", {name}).texts();
}

std::optional<std::string> text_setting(Worker& worker, const std::string& name,
                                        const std::string& setting) {
    return optional_text(worker.call("contest.reading:setting", {name, setting}));
}

void open_rules(Worker& worker, const std::string& name, const Value& fixed, bool misere) {
    worker.call("contest.session:open_rules", {name, fixed, misere});
}

std::optional<Value> default_value(Worker& worker, const std::string& name) {
    return optional_value(worker.call("contest.session:default_value", {name}));
}

Value sample(Worker& worker, std::uint64_t seed, std::int64_t size, const Words& allowed) {
    return worker.call("contest.session:sample", {seed, size, allowed});
}

std::optional<Words> describe_statement(Worker& worker, const Value& statement) {
    const Value keys = worker.call("contest.session:describe_statement", {statement});
    return keys.is_none() ? std::nullopt : std::optional(keys.texts());
}

bool is_valid(Worker& worker, const Value& test) {
    return worker.call("contest.session:is_valid", {test}).boolean();
}

Value command_line_values(Worker& worker, const Value& test) {
    return worker.call("contest.session:command_line_values", {test});
}

std::string judge_output(Worker& worker, const Value& test, const Value& solved) {
    return worker.call("contest.session:judge_output", {test, solved}).text();
}

std::vector<TestAnswer> answer_tests(Worker& worker, Value tests, const std::string& huge,
                                     AnswerMethod method) {
    const Value reply = worker.call(
        "contest.session:answer_tests",
        tests_and(std::move(tests),
                  {Value::bytes(huge), method.checks_valid, method.uses_law, method.stops_early}));
    std::vector<TestAnswer> answers;
    answers.reserve(reply.at(0).items().size());
    for (const Value& answer : reply.at(0).items()) {
        answers.push_back(test_answer_from(answer, reply.at(1).at(answers.size())));
    }
    return answers;
}

Value after_winning_moves(Worker& worker, Value tests, AnswerMethod method, std::size_t max_count) {
    return worker.call(
        "contest.session:after_winning_moves",
        tests_and(std::move(tests), {method.uses_law, method.stops_early, max_count}));
}

LawSearch seek_statement_law(Worker& worker, bool needs_grundy, double seconds,
                             const std::optional<std::string>& cache) {
    const Value reply = worker.call("contest.session:seek_law",
                                    {needs_grundy, Value(seconds), text_or_none(cache)});
    LawSearch search;
    search.notes = reply.at("notes").texts();
    if (const Value* why_not = reply.find("why_not")) {
        search.why_not = why_not->text();
    } else {
        search.law = {reply.at("source").text(), reply.at("account").text(),
                      reply.at("proved").boolean()};
    }
    return search;
}

Value notable_numbers(Worker& worker) { return worker.call("contest.emit.session:numbers", {}); }

Value tests_across_branches(Worker& worker, Value seeds) {
    return worker.call("contest.emit.session:across_branches", tests_and(std::move(seeds)));
}

bool law_covers(Worker& worker, Value tests) {
    return worker.call("contest.emit.session:law_covers", tests_and(std::move(tests))).boolean();
}

void draft_from_law(Worker& worker) { worker.call("contest.emit.session:draft_from_law", {}); }

bool survey_for_search(Worker& worker, Value tests, const Value& limits) {
    return worker.call("contest.emit.session:survey", tests_and(std::move(tests), {limits}))
        .boolean();
}

void draft_search(Worker& worker) { worker.call("contest.emit.session:draft_search", {}); }

std::string python_submission(Worker& worker, const Words& heading) {
    return worker.call("contest.emit.session:python_submission", {heading}).text();
}

CppTranslation translate_draft(Worker& worker) {
    const Value reply = worker.call("contest.emit.session:translate", {});
    return {reply.at(0).texts(), reply.at(1).boolean()};
}

std::string cpp_submission(Worker& worker, const Words& heading, const std::string& integer_type,
                           bool lists_moves) {
    return worker.call("contest.emit.session:cpp_submission", {heading, integer_type, lists_moves})
        .text();
}

void record_moves(Worker& worker, Value tests) {
    worker.call("contest.emit.session:record_moves", tests_and(std::move(tests)));
}

std::optional<std::string> python_difference(Worker& worker, const std::string& text) {
    return optional_text(worker.call("contest.emit.session:python_difference", {text}));
}

std::string listing_input(Worker& worker, bool reachable) {
    return worker.call("contest.emit.session:listing_input", {reachable}).text();
}

std::optional<std::string> listing_difference(Worker& worker, const std::string& output) {
    return optional_text(worker.call("contest.emit.session:listing_difference", {output}));
}

}  // namespace grundy::app::python
