#include "law/prove/prove.hpp"

#include <algorithm>

#include "law/prove/claim_prover.hpp"

namespace grundy::app::prove {
namespace {

ClaimKind kind_named(const std::string& name) {
    for (const ClaimKind kind : {ClaimKind::wins, ClaimKind::outcome, ClaimKind::grundy}) {
        if (name == to_string(kind)) return kind;
    }
    return ClaimKind::score;
}

/// The question about `rules`, for lists of any length, and with a deadline of its own.
LawQuestion with_half_the_time(const LawQuestion& question, RulesFile rules) {
    LawQuestion shorter(question.worker(), std::move(rules), question.settings());
    shorter.spans = question.spans;
    for (Span& span : shorter.spans) span.length.reset();
    shorter.fixed = question.fixed;
    shorter.first = question.first;
    shorter.outcome_only = false;
    if (question.deadline() != Budget::Clock::time_point::max()) {
        const std::chrono::duration<double> left = question.deadline() - Budget::Clock::now();
        shorter.limit_time(left.count() / 2);
    }
    return shorter;
}

Verdict verdict_on(const LawQuestion& question, const Claim& claim) {
    std::vector<Claim> others = claims_in_rules(question);
    std::erase(others, claim);
    ClaimProver prover(question, claim, std::move(others));
    prover.decide(false);
    return prover.verdict();
}

}  // namespace

std::vector<Claim> claims_in_rules(const LawQuestion& question) {
    std::vector<Claim> claims;
    for (const auto& [kind, arguments] :
         python::stated_claims(question.worker(), question.rules(), question.settings().misere)) {
        claims.push_back({kind_named(kind), arguments, {}});
    }
    return claims;
}

std::optional<Law> own_claim(const LawQuestion& question,
                             const std::function<void(const std::string&)>& note) {
    const RulesFile& rules = question.rules();
    const auto is_claim = [](const std::string& name) { return name.starts_with("claim_"); };
    const auto has_no_beginning = [](const Span& span) {
        return span.letters.empty() && !span.low;
    };
    if (rules.cpp || std::ranges::none_of(rules.functions, is_claim) ||
        (!question.outcome_only && !rules.defines("claim_grundy")) ||
        std::ranges::any_of(question.spans, has_no_beginning)) {
        return std::nullopt;
    }
    const Claim claim = claims_in_rules(question).at(0);
    if (is_about_positions(question, claim)) return std::nullopt;
    const bool says_who_wins = claim.kind == ClaimKind::wins;
    const Verdict verdict =
        says_who_wins ? verdict_on(with_half_the_time(question, python::rules_without_draws(
                                                                    question.worker(), rules)),
                                   {ClaimKind::outcome, claim.arguments, {}})
                      : verdict_on(with_half_the_time(question, rules), claim);
    if (!verdict.mismatch) return Law{claim, verdict.status == Status::proved, verdict.account};
    if (says_who_wins && verdict.mismatch->claimed == "loss" &&
        verdict.mismatch->actual == "draw") {
        note("claim_wins is not used: it cannot tell a draw from a loss, as claim_outcome can");
    } else {
        note("the file's claim is not used: it fails at " +
             describe_values(verdict.mismatch->point));
    }
    return std::nullopt;
}

}  // namespace grundy::app::prove
