#include "law/automata/proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "law/automata/printing.hpp"
#include "law/automata/strategy.hpp"
#include "rules/claims_client.hpp"
#include "term/printing.hpp"

namespace grundy::app::automata {
namespace {

constexpr std::int64_t compared_points = 150;
constexpr Work compared_work = 40'000;
constexpr std::int64_t max_listed_copies = 1000;

/// At a point of the domain, as claim.hpp codes it.
using CodedValue = std::function<std::optional<Integer>(const Bindings&)>;

std::string foundations(const ProofContext& context) {
    std::vector<std::string> ranks;
    ranks.reserve(context.ranks.size());
    for (const Term& rank : context.ranks) ranks.push_back(to_python(rank));
    std::string ending = "no position can recur";
    if (!ranks.empty()) {
        ending = fmt::format("each move lowers {}", fmt::join(ranks, ", then "));
        if (context.region.size() > 1) ending += ", or leaves a phase for good";
    }
    return fmt::format(
        "Play ends, as {}. The proof rests on the moves as read from the rules file, and on "
        "grundy's automata; it uses no outside solver.",
        ending);
}

/// Whether the domain is all of the region.
bool is_closed(const Setting& setting, const Claim& claim) {
    const ProofContext& context = setting.context;
    const Symbolic& form = setting.node().form;
    if (context.nodes.size() != 1 || claim.arguments != context.game.names ||
        context.start.position != form || setting.uses_start()) {
        return false;
    }
    Translator& translator = context.translator(binary);
    try {
        const Relation inside = translator.condition(context.inside(form));
        return (inside - translator.condition(setting.condition)).is_empty();
    } catch (const TooLarge&) {
        return false;
    }
}

/// The largest values at which a search of CPython's moves agreed; nothing if it ever differed.
std::optional<Bindings> compare_with_rules(const Setting& setting, ClaimKind kind,
                                           const CodedValue& proved) {
    Bindings searched;
    for (const GuardedMove& move : setting.context.game.moves()) {
        for (const Term& count : move.copies) {
            if (count.is(Op::integer) && count.value() > max_listed_copies) return searched;
        }
    }
    const LawQuestion& question = setting.question;
    const std::vector<Bindings> points =
        setting.domain.small_points(setting.context.translator(binary), compared_points);
    std::vector<Value> starts;
    starts.reserve(points.size());
    for (const Bindings& point : points) {
        starts.push_back(merged(question.fixed, setting.domain.named_values(point)));
    }
    const Oracle::Query query{question.first, question.outcome_only && kind != ClaimKind::grundy,
                              compared_work};
    const auto rows = question.reference().evaluate_all(starts, query, compared_work);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].status != Oracle::Row::Status::solved) continue;
        const std::optional<Integer> real = coded_value(kind, rows[i].evaluation);
        if (!real || real != proved(points[i])) return std::nullopt;
        setting.domain.note_largest(points[i], searched);
    }
    return searched;
}

/// For a claim that is known to be right. `values` are the proved ones, as a claim of `kind`.
std::optional<Law> law_of(const Proof& proof, const Claim& claim, ClaimKind kind,
                          const CodedValue& values) {
    const Setting& setting = proof.setting;
    std::optional<Bindings> searched = compare_with_rules(setting, kind, values);
    if (!searched) return std::nullopt;
    Law law{claim, true, proof.argument + " " + foundations(setting.context), std::move(*searched)};
    law.closed = is_closed(setting, claim);
    if (parts_tell_the_move(setting.context)) law.strategy = proof.strategy;
    return law;
}

/// For a claim that is the same as `own`.
std::optional<Law> law_of(const Proof& proof, const Claim& claim, const Claim& own) {
    PointFunction run(own, proof.setting.domain);
    return law_of(proof, claim, own.kind, std::ref(run));
}

/// Whether `given` is our own function pasted back, with no name in it redefined.
bool is_same_text(const Setting& setting, const Claim& given, const Claim& ours) {
    if (given.kind != ours.kind) return false;
    if (given.is_in_rules())
        return python::is_pasted(*setting.game, ours.source(), ours.function());
    const LawQuestion& question = setting.question;
    return given == ours &&
           python::redefined_names(question.worker(), question.rules(), ours.source()).empty();
}

Decision as_decision(std::optional<Law> law) {
    return law ? Decision(std::move(*law)) : Decision();
}

}  // namespace

std::optional<Law> Proof::law() const {
    const Claim own = print();
    std::optional<Law> found = law_of(*this, own, own);
    if (found) found->periodicity = periodicity;
    return found;
}

Decision Proof::decide(const Claim& claim) const {
    if (const Claim own = print(); is_same_text(setting, claim, own)) {
        return as_decision(law_of(*this, claim, own));
    }
    const Answers truth = answers();
    const ClaimKind kind = truth.kind();
    if (claim.kind == ClaimKind::score ||
        (claim.kind == ClaimKind::grundy && kind != ClaimKind::grundy)) {
        return {};
    }
    Translator& translator = setting.context.translator(truth.relation.numeration());
    const Term formula = setting.at_start(claim, translator);
    if (auto wrong = truth.differences(translator, claim.kind, formula).example()) {
        for (const std::string& name : truth.variables) wrong->emplace(name, 0);
        return Counterexample{setting.domain.named_values(*wrong)};
    }
    return as_decision(law_of(*this, claim, kind, [&](const Bindings& point) {
        const std::optional<Integer> value = truth.value(point);
        return value ? std::optional(claim_code(kind, *value)) : std::nullopt;
    }));
}

Decision attempt(const LawQuestion& question, const Claim& claim,
                 const std::function<Decision(const Setting&)>& decide) {
    const RulesFile& rules = question.rules();
    const auto has_mover = [](const std::vector<std::string>& names) {
        return std::ranges::count(names, "mover") > 0;
    };
    const bool for_both = has_mover(claim.arguments) && !has_mover(rules.position_names) &&
                          !has_mover(rules.start_names) && !rules.is_parameter("mover");
    try {
        Decision decision = decide(Setting(question));
        if (!for_both || !std::holds_alternative<Law>(decision)) return decision;
        LawQuestion swapped = question;
        swapped.first = opponent(question.first);
        Decision second = decide(Setting(swapped));
        return std::holds_alternative<Law>(second) ? std::move(decision) : std::move(second);
    } catch (const Unsupported&) {
        return {};
    } catch (const TooLarge&) {
        return {};
    }
}

}  // namespace grundy::app::automata
