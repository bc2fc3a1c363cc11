#include "law/portfolio/covering.hpp"

#include "base/errors.hpp"
#include "law/portfolio/plans.hpp"
#include "law/theorems/theorems.hpp"

namespace grundy::app {
namespace {

std::optional<QuestionAndLaw> followed(const LawPlan& plan, Effort effort, bool needs_grundy) {
    plan.question.check_deadline();
    try {
        Driver driver(plan.question, needs_grundy, plan.provable);
        std::optional<Law> law = driver.find(effort);
        if (!law) return std::nullopt;
        const LawQuestion& answered = law->proved ? driver.proved_for() : plan.question;
        return QuestionAndLaw{answered, std::move(*law)};
    } catch (const BadInput&) {
        return std::nullopt;  // the rules fail somewhere in this domain, which the user did not
                              // choose
    }
}

std::optional<QuestionAndLaw> step_function(const LawQuestion& blank,
                                            std::span<const Value> points) {
    const std::optional<LawQuestion> bounded = up_to_the_largest(blank, points);
    const std::optional<Law> law = bounded ? theorems::by_steps(*bounded) : std::nullopt;
    if (!law || !Driver(*bounded).confirms(*law)) return std::nullopt;
    return QuestionAndLaw{*bounded, *law};
}

}  // namespace

QuestionAndLaw law_covering(const LawQuestion& blank, std::span<const Value> points,
                            bool needs_grundy) {
    std::vector<QuestionAndLaw> kept;
    for (QuestionAndLaw& each : recall_laws(blank)) {
        if (!covers_all(each.question, points)) continue;
        if (each.law.claim.kind == ClaimKind::grundy || blank.outcome_only) return std::move(each);
        // A law that was asked only for outcomes must not hide Grundy values that could be found.
        if (!needs_grundy && !each.question.outcome_only) kept.push_back(std::move(each));
    }
    const bool wants_guess =
        kept.empty() && blank.settings().trust_guess && has_long_value(points[0]);
    for (QuestionAndLaw& each :
         wants_guess ? recall_laws(blank, false) : std::vector<QuestionAndLaw>()) {
        const bool tells_enough = !needs_grundy || each.law.claim.kind == ClaimKind::grundy;
        if (tells_enough && covers_all(each.question, points)) return std::move(each);
    }
    std::optional<QuestionAndLaw> proved;
    std::optional<QuestionAndLaw> conjecture;
    const auto follow = [&](const LawPlan& plan) {
        for (const QuestionAndLaw& each : kept) {
            if (std::ranges::is_permutation(each.question.names(), plan.question.names()))
                proved = each;
            if (proved) return false;
        }
        // With a conjecture in hand, only a proof is still worth having.
        auto found = followed(plan, conjecture ? std::min(plan.effort, Effort::quick) : plan.effort,
                              needs_grundy);
        if (found && found->law.proved) {
            remember_law(found->question, found->law);
            proved = std::move(found);
        } else if (!conjecture) {
            conjecture = std::move(found);
        }
        return !proved;
    };
    try {
        if (kept.empty()) proved = step_function(blank, points);
        if (!proved) for_each_plan(blank, points, follow);
    } catch (const OutOfTime&) {
        // What has been found so far is the answer.
    }
    if (proved) return std::move(*proved);
    if (!kept.empty()) return std::move(kept[0]);
    if (!conjecture)
        throw Unknown(blank.is_late() ? "no law was found in time" : "no law was found");
    remember_law(conjecture->question, conjecture->law);
    return std::move(*conjecture);
}

std::string shape_of(const Value& point) {
    std::string shape;
    for (const auto& [name, value] : point.entries()) {
        if (value.kind() == Value::Kind::tuple &&
            std::ranges::all_of(value.items(), &Value::is_integer)) {
            shape += std::to_string(value.items().size()) + " integers";
        } else {
            shape += value.is_integer() ? "integer" : to_python(value);
        }
        shape += ',';
    }
    return shape;
}

}  // namespace grundy::app
