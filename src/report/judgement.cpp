#include "report/judgement.hpp"

#include <fmt/core.h>

#include "report/prose.hpp"

namespace grundy::app {
namespace {

std::string refutation_text(const Value& claim) {
    const Value* part = claim.find("part");
    return fmt::format("Refuted at {}{}: {} says {}, but it should say {}.",
                       names_and_values(claim.at("counterexample")),
                       part == nullptr ? "" : fmt::format(" (the position {})", part->text()),
                       claim.at("claim").text(), to_python(claim.at("claimed")),
                       to_python(claim.at("actual")));
}

std::string checked_text(const Value& claim) {
    const std::string& name = claim.at("claim").text();
    const std::int64_t points = claim.at("checked_points").integer();
    if (points == 0) return fmt::format("NOT PROVED, and no point of {} could be searched.", name);
    const std::string largest = names_and_values(claim.at("checked_up_to"));
    return fmt::format("NOT PROVED, only checked: {} agrees with a search at {} point{}{}.", name,
                       points, points == 1 ? "" : "s", largest.empty() ? "" : ", up to " + largest);
}

std::string claim_text(const Value& claim, const std::string& domain) {
    const std::string& status = claim.at("status").text();
    std::string text;
    if (status == "proved") {
        text = fmt::format("Proved: {} holds{}", claim.at("claim").text(),
                           domain.empty() ? "" : " for all " + domain);
    } else {
        text = status == "refuted" ? refutation_text(claim) : checked_text(claim);
    }
    text = wrapped(text) + wrapped(claim.at("account").text());
    if (const Value* law = claim.find("law")) text += "\n" + law->text();
    return text;
}

}  // namespace

std::string judgement_text(const Value& judgement) {
    const std::string domain = names_and_values(judgement.at("domain"));
    const Value* several = judgement.find("claims");
    if (several == nullptr) return claim_text(judgement, domain);
    std::string text;
    for (const Value& claim : several->items()) {
        text += (text.empty() ? "" : "\n") + claim_text(claim, domain);
    }
    return text;
}

}  // namespace grundy::app
