#include "analysis/law_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/heap_law.hpp"
#include "base/errors.hpp"
#include "law/judge_lengths.hpp"
#include "law/portfolio/finding.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t longest_second_claim = 300;  // characters

void require_points(const TypedQuestion& asked) {
    const RulesFile& rules = asked.question.rules();
    if (asked.question.spans.empty()) {
        const auto& names = rules.start_names.empty() ? rules.position_names : rules.start_names;
        throw BadInput(
            fmt::format("a law needs a range to hold over, such as {}=0..", names.at(0)));
    }
    for (const Span& span : asked.question.spans) {
        const std::optional<Integer> low = constant_end(span.low);
        const std::optional<Integer> high = constant_end(span.high);
        if (low && high && *low > *high) {
            throw BadInput(
                fmt::format("{}={} holds no point", span.name, asked.typed.at(span.name).text()));
        }
    }
}

Value domain_as_words(const LawQuestion& question) {
    Value domain = Value::dict();
    for (const Span& span : question.spans) domain.set(span.name, span.text());
    for (const auto& [name, value] : question.fixed.entries()) domain.set(name, to_python(value));
    return domain;
}

/// A law reads built-in names as Python gives them, and parameters as they were typed.
std::string caution_about(const LawQuestion& question, const std::string& source) {
    const python::Words changed =
        python::redefined_names(question.worker(), question.rules(), source);
    if (changed.empty()) return "";
    return fmt::format(" Do not paste this into the rules, which give {} another meaning.",
                       fmt::join(changed, ", "));
}

FoundLaw reported(const TypedQuestion& asked, const LawFinding& found) {
    FoundLaw report{Value::dict()};
    Value& json = report.json;
    if (!found.law) {
        json.set("status", "none").set("domain", asked.typed).set("account", found.why_none);
        if (!found.hints.is_none()) json.set("hints", found.hints);
        return report;
    }
    const Law& law = *found.law;
    std::string sources = law.claim.source();
    json.set("status", law.proved ? "proved" : "checked").set("python", sources);
    if (found.values && found.values->proved == law.proved) {
        if (const std::string more = found.values->claim.source();
            more.size() <= longest_second_claim) {
            json.set("python_grundy", more);
            sources += more;
        }
    }
    json.set("domain", found.of_parts ? domain_as_words(found.question) : asked.typed);
    json.set("checked_up_to", as_dict(law.checked_up_to));
    if (const auto& repeat = law.periodicity) {
        json.set("period", repeat->period.value()).set("preperiod", repeat->preperiod.value());
        json.set("saltus", repeat->saltus.value());
    }
    json.set("account", law.account + caution_about(asked.question, sources));
    report.certificate = law.certificate;
    report.of_parts = found.of_parts;
    for (const std::optional<Law>& each : {found.values, found.law}) {
        if (each && each->proved && !found.of_parts) report.proved.push_back(*each);
    }
    return report;
}

}  // namespace

FoundLaw find_law(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                  const Settings& settings, bool wants_certificate) {
    std::optional<HeapLaw> periodic;
    if (!file.cpp && judge_lengths(worker, file, words).own_names.empty()) {
        periodic = heap_law(worker, file, words, settings);
    }
    if (periodic && !periodic->simple) return {std::move(periodic->json)};
    const TypedQuestion asked = typed_question(worker, file, words, settings);
    require_points(asked);
    const LawFinding found = seek_law(asked.question, {true, wants_certificate});
    if (periodic && !(found.law && found.law->proved)) return {std::move(periodic->json)};
    return reported(asked, found);
}

}  // namespace grundy::app
