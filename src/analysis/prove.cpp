#include "analysis/prove.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/law_search.hpp"
#include "base/errors.hpp"
#include "law/prove/claim_prover.hpp"
#include "law/prove/prove.hpp"

namespace grundy::app {
namespace {

using prove::ClaimProver;

constexpr std::int64_t longest_list_for_induction = 8;
constexpr const char* note_on_lengths = " Only the lengths that judge_input allows are covered.";

bool has_limited_lengths(const Span& span) {
    return span.lengths.size() > 1 || (span.lengths.size() == 1 && span.lengths[0] != Lengths());
}

/// Induction reads a list of a known length as so many integers.
void fix_short_length(Span& span) {
    if (!span.is_list() || span.lengths.size() != 1) return;
    const std::optional<Integer> low = constant_end(span.lengths[0].low);
    if (low && *low <= longest_list_for_induction && low == constant_end(span.lengths[0].high)) {
        span.length = low->clamped();
    }
}

std::vector<ClaimProver> provers_of(const LawQuestion& question, prove::SearchWork work) {
    const std::vector<Claim> claims = prove::claims_in_rules(question);
    if (const RulesFile& rules = question.rules(); claims.empty()) {
        throw BadInput(fmt::format(
            "{} has nothing to prove. Add 'def claim_{}({})', or let 'grundy law' write it.",
            rules.path, rules.scoring ? "score" : "wins", fmt::join(rules.position_names, ", ")));
    }
    std::vector<ClaimProver> provers;
    provers.reserve(claims.size());
    for (const Claim& claim : claims) {
        std::vector<Claim> others = claims;
        std::erase(others, claim);
        provers.emplace_back(question, claim, std::move(others), work);
    }
    return provers;
}

void compare_with_law(ClaimProver& prover, const FoundLaw& found) {
    const Value& json = found.json;
    if (json.at("status") != "proved" || found.of_parts) return;
    for (const char* key : {"python_grundy", "python"}) {
        if (const Value* const source = json.find(key)) {
            prover.accept_if_pasted(source->text(), json.at("account").text(), found.certificate);
        }
    }
    for (const Law& law : found.proved) prover.compare_with(law);
}

/// With lists for its tuples.
Value as_typed(const Value& value) {
    if (value.kind() != Value::Kind::tuple) return value;
    Value list = Value::list();
    for (const Value& item : value.items()) list.push_back(as_typed(item));
    return list;
}

Value report_of(const ClaimProver& prover, const TypedQuestion& asked) {
    constexpr std::array statuses{"refuted", "checked", "proved"};
    const prove::Verdict& verdict = prover.verdict();
    Value report = Value::dict();
    report.set("claim", prover.claim().function());
    report.set("status", statuses.at(static_cast<std::size_t>(verdict.status)));
    if (const auto& mismatch = verdict.mismatch) {
        Value point = Value::dict();
        for (const std::string& name : asked.typed.keys()) {
            if (const Value* const value = mismatch->point.find(name))
                point.set(name, as_typed(*value));
        }
        if (mismatch->mover) point.set("mover", to_string(*mismatch->mover));
        report.set("counterexample", std::move(point));
        report.set("claimed", mismatch->claimed).set("actual", mismatch->actual);
        if (!mismatch->part.is_none()) {
            report.set("part", asked.question.rules().describe(mismatch->part));
        }
    } else if (verdict.status == prove::Status::checked) {
        report.set("checked_up_to", as_dict(prover.replay().largest()));
        report.set("checked_points", prover.replay().compared());
    }
    const bool is_limited = verdict.status == prove::Status::proved &&
                            std::ranges::any_of(asked.question.spans, has_limited_lengths);
    report.set("account", verdict.account + (is_limited ? note_on_lengths : ""));
    if (!verdict.law.empty()) report.set("law", verdict.law);
    return report;
}

Judgement judgement_of(const std::vector<ClaimProver>& provers, const TypedQuestion& asked) {
    const auto gravest = std::ranges::min_element(
        provers, {}, [](const ClaimProver& each) { return each.verdict().status; });
    Judgement judgement{merged(Value::dict().set("status", ""), report_of(*gravest, asked)), {}};
    judgement.json.set("domain", asked.typed);
    Value reports = Value::list();
    for (const ClaimProver& prover : provers) {
        reports.push_back(report_of(prover, asked));
        const std::string prefix = provers.size() > 1 ? prover.claim().function() + "-" : "";
        for (const auto& [name, text] : prover.verdict().certificate) {
            judgement.certificate.emplace(prefix + name, text);
        }
    }
    if (provers.size() > 1) judgement.json.set("claims", std::move(reports));
    return judgement;
}

}  // namespace

Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate, prove::SearchWork work) {
    TypedQuestion asked = typed_question(worker, file, words, settings);
    asked.question.outcome_only = false;
    for (Span& span : asked.question.spans) fix_short_length(span);
    std::vector<ClaimProver> provers = provers_of(asked.question, work);
    bool has_tried_all = false;
    try {
        for (ClaimProver& prover : provers) prover.decide(wants_certificate);
        has_tried_all = true;
        if (std::ranges::any_of(provers, &ClaimProver::wants_law)) {
            const FoundLaw found = find_law(worker, file, words, settings, wants_certificate);
            for (ClaimProver& prover : provers) compare_with_law(prover, found);
        }
        for (ClaimProver& prover : provers) prover.finish();
    } catch (const LimitReached& reached) {
        // What has been checked so far is the answer.
        const Limit limit = reached.limit();
        if (limit == Limit::cancelled || (limit != Limit::time && !has_tried_all)) throw;
    }
    return judgement_of(provers, asked);
}

}  // namespace grundy::app
