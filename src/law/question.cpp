#include "law/question.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "law/judge_lengths.hpp"
#include "law/sampled_spans.hpp"
#include "rules/contest_client.hpp"

namespace grundy::app {
namespace {

using Clock = Budget::Clock;

Clock::time_point a_little_before(Clock::time_point end) {
    if (end == Clock::time_point::max()) return end;
    return end -
           std::min<Clock::duration>((end - Clock::now()) / 4, std::chrono::milliseconds(2500));
}

}  // namespace

struct LawQuestion::Shared {
    Shared(Worker& given_worker, RulesFile given_rules, Settings given_settings,
           std::shared_ptr<Clock::time_point> given_deadline)
        : worker(given_worker),
          rules(std::move(given_rules)),
          settings(std::move(given_settings)),
          deadline(std::move(given_deadline)) {}

    void check_deadline() const {
        if (Clock::now() >= *deadline) throw OutOfTime();
        worker.budget().check();
    }
    Oracle& opened(std::optional<Oracle>& kept, Oracle::Source source) {
        if (!kept) kept.emplace(worker, rules, settings, source, [this] { check_deadline(); });
        return *kept;
    }

    Worker& worker;
    RulesFile rules;
    Settings settings;
    std::shared_ptr<Clock::time_point> deadline;
    std::optional<python::RulesOutline> outline;
    std::optional<Oracle> oracle, reference;
};

LawQuestion::LawQuestion(Worker& worker, RulesFile rules, const Settings& settings)
    : first(settings.first),
      outcome_only(settings.outcome_only),
      shared_(std::make_shared<Shared>(
          worker, std::move(rules), settings,
          std::make_shared<Clock::time_point>(a_little_before(worker.budget().deadline())))) {}

LawQuestion LawQuestion::about(RulesFile other) const {
    LawQuestion changed = *this;
    changed.shared_ =
        std::make_shared<Shared>(worker(), std::move(other), settings(), shared_->deadline);
    return changed;
}

void LawQuestion::limit_time(double seconds) {
    const std::chrono::duration<double> left = deadline() - Clock::now();
    if (seconds >= left.count()) return;
    *shared_->deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                            std::chrono::duration<double>(seconds));
}

Worker& LawQuestion::worker() const { return shared_->worker; }
const RulesFile& LawQuestion::rules() const { return shared_->rules; }
const Settings& LawQuestion::settings() const { return shared_->settings; }
Clock::time_point LawQuestion::deadline() const { return *shared_->deadline; }
void LawQuestion::check_deadline() const { shared_->check_deadline(); }

const python::RulesOutline& LawQuestion::outline() const {
    if (!shared_->outline) shared_->outline = python::outline_of(worker(), rules());
    return *shared_->outline;
}

Oracle& LawQuestion::oracle() const {
    return shared_->opened(shared_->oracle, Oracle::Source::fastest);
}

Oracle& LawQuestion::reference() const {
    return shared_->opened(shared_->reference, Oracle::Source::own_moves);
}

std::vector<std::string> LawQuestion::names() const {
    std::vector<std::string> all;
    all.reserve(spans.size());
    for (const Span& span : spans) all.push_back(span.name);
    return all;
}

std::vector<std::string> LawQuestion::symbolic_parameters() const {
    std::vector<std::string> all = names();
    std::erase_if(all, [&](const std::string& name) { return !rules().is_parameter(name); });
    return all;
}

bool LawQuestion::uses_start() const {
    return rules().uses_start(names()) && rules().uses_start(fixed.keys());
}

Value LawQuestion::values_at(const Case& point) const {
    Value values = fixed;
    for (std::size_t i = 0; i < spans.size(); ++i) values.set(spans[i].name, point.at(i).value());
    return values;
}

bool LawQuestion::admits(const Value& values) const {
    const Value known = merged(fixed, values);
    return std::ranges::all_of(spans, [&](const Span& span) { return span.admits(known); });
}

bool LawQuestion::covers(const Value& values) const {
    if (values.items().size() != fixed.items().size() + 2 * spans.size()) return false;
    for (const auto& [name, value] : fixed.entries()) {
        const Value* const given = values.find(name);
        if (given == nullptr || to_python(*given) != to_python(value)) return false;
    }
    return std::ranges::all_of(spans, [&](const Span& span) {
        const Value* const given = values.find(span.name);
        const bool is_set = given != nullptr && (given->kind() == Value::Kind::frozenset ||
                                                 given->kind() == Value::Kind::set);
        return given != nullptr && !is_set && span.admits(values);
    });
}

std::string LawQuestion::describe() const {
    std::vector<std::string> words;
    std::string lengths;
    for (const Span& span : spans) {
        words.push_back(span.name + "=" + span.text());
        if (span.length) lengths += fmt::format(", {} of length {}", span.name, *span.length);
    }
    for (const auto& [name, value] : fixed.entries()) {
        words.push_back(name + "=" + shortened(to_python(value), 60));
    }
    return fmt::format("{}{}", fmt::join(words, " "), lengths);
}

TypedQuestion typed_question(Worker& worker, const RulesFile& file,
                             const std::vector<std::string>& words, const Settings& settings) {
    TypedQuestion asked{LawQuestion(worker, file, settings), Value::dict()};
    const JudgeLengths format = judge_lengths(worker, file, words);
    for (const Value& row : python::parse_ranges(worker, file.name, words, format.own_names)) {
        const std::string& name = row.at(0).text();
        asked.typed.set(name, row.at(1));
        if (row.at(2).text() == "fixed") {
            asked.question.fixed.set(name, row.at(4));
        } else {
            asked.question.spans.push_back(Span::parsed(row));
        }
    }
    if (const auto name = apply_lengths(format, asked.question.spans, asked.question.fixed)) {
        throw BadInput(fmt::format(
            "the rules do not have {0}, and no one value of it makes the other ranges widest; give "
            "{0} a value, or write them without it",
            *name));
    }
    for (Span& span : sampled_spans(asked.question)) {
        asked.typed.set(span.name, "sample()");
        asked.question.spans.push_back(std::move(span));
    }
    return asked;
}

std::string describe_values(const Value& values) {
    std::vector<std::string> words;
    for (const auto& [name, value] : values.entries()) {
        words.push_back(name + "=" + shortened(to_python(value)));
    }
    return fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace grundy::app
