#include "law/theorems/items.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "law/automata/automata.hpp"
#include "law/folds/folds.hpp"
#include "law/periodic/periodic.hpp"
#include "law/smt/smt.hpp"
#include "law/theorems/item_strategy.hpp"
#include "term/sequences.hpp"

namespace grundy::app::theorems {
namespace {

Decision decided_for_integers(const LawQuestion& question, const Claim& claim) {
    try {
        Law law = smt::prove(question, {claim});
        if (law.proved) return law;
        Decision decision = periodic::decide(question, claim);
        return std::holds_alternative<std::monostate>(decision) ? automata::decide(question, claim)
                                                                : decision;
    } catch (const BadInput&) {
        return {};  // an obligation fails; if the real rules do, their search says where
    } catch (const TooLarge&) {
        return {};
    }
}

/// A proof that one item loses in misère play exactly when its value is 1.
std::optional<Law> misere_like_nim(const LawQuestion& question, const ItemGame& game,
                                   const Claim& values) {
    Module helpers;
    const Term value = as_expression(values, "item_value", helpers, question.names());
    const Claim wins = Claim::of(ClaimKind::wins, {game.item()}, {return_(ne(value, 1))}, helpers);
    Decision decision = decided_for_integers(game.question(question, true), wins);
    Law* const law = std::get_if<Law>(&decision);
    return law != nullptr ? std::optional(std::move(*law)) : std::nullopt;
}

Claim claim_over_items(const ListDomain& domain, const ListRules& rules, const ItemGame& game,
                       const Claim& of_item) {
    std::vector<std::string> taken = domain.game->file().parameters.keys();
    taken.insert(taken.end(), {domain.list.name, game.item()});
    Module helpers;
    const Term value = as_expression(of_item, "item_value", helpers, taken);
    std::ranges::copy(names_in(helpers), std::back_inserter(taken));
    const Term list = var(domain.list.name);
    const Term item = var(game.item());
    const Term total = var(unused_name("total", taken));
    const Term items = rules.start == Arrangement::set ? make_term(Op::as_set, {list}) : list;
    Block body{assign(total, 0), for_(item, items, {update(total, Op::bit_xor, value)})};
    if (!domain.game->misere()) {
        body.push_back(return_(total));
        return Claim::of(ClaimKind::grundy, {list.name()}, body, helpers);
    }
    const Term is_ending = make_term(Op::all, {each(value <= 1, {{item, list}})});
    body.push_back(if_then(is_ending, {return_(eq(total, 0))}));
    body.push_back(return_(ne(total, 0)));
    return Claim::of(ClaimKind::wins, {list.name()}, body, helpers);
}

void add_certificate(Law& law, const std::string& prefix, const Certificate& more) {
    for (const auto& [name, text] : more) law.certificate.emplace(prefix + name, text);
}

/// From the law of Grundy values for one item.
std::optional<Law> law_over_items(const LawQuestion& question, const ListDomain& domain,
                                  const ListRules& rules, const ItemGame& game, const Law& values) {
    const std::string& list = domain.list.name;
    Law law{claim_over_items(domain, rules, game, values.claim), true, ""};
    law.certificate = values.certificate;
    std::optional<Law> misere;
    if (domain.game->misere()) {
        misere = misere_like_nim(question, game, values.claim);
        if (!misere) return std::nullopt;
        add_certificate(law, "misere-", misere->certificate);
        law.account = fmt::format(
            "Each move concerns one item of {}, whatever the others are, and one item alone loses "
            "exactly when its Grundy value is 1. So the list is played as misère Nim on those "
            "values. For the values: {} For one item in misère play: {}",
            list, values.account, misere->account);
    } else {
        law.account = fmt::format(
            "Each move concerns one item of {}, whatever the others are, so the value is the xor "
            "of "
            "the items' values (the theorem of {}). For one item: {}",
            list, rules.start == Arrangement::set ? "coin-turning games" : "Sprague and Grundy",
            values.account);
    }
    for (const auto& [name, largest] : values.checked_up_to) {
        law.checked_up_to[name == game.item() ? list : name] = largest;
    }
    law.closed = misere || (values.closed && !values.whole);
    law.strategy = item_strategy(list, game, values, misere);
    return law;
}

/// The claim's only xor.
const Fold& xor_fold(const ListFormula& formula) {
    if (std::ranges::count(formula.folds, Op::bit_xor, &Fold::op) != 1) {
        throw Unsupported("the claim is not about one xor");
    }
    return *std::ranges::find(formula.folds, Op::bit_xor, &Fold::op);
}

/// That `item` has the value that the fold gives it. It is wrong where the whole claim would raise.
Claim claim_for_one(const ListDomain& domain, const ListFormula& formula, const std::string& item) {
    const std::vector<std::string> parameters = domain.parameter_names();
    const Term& term = xor_fold(formula).term;
    for (const Term& read : reads_in({term})) {
        if (read.arg(1) != var(each_place)) throw Unsupported("the xor is not over the items");
    }
    Block body;
    for (const Obligation& given : formula.obligations) {
        const Obligation own = for_one_item(given, item, parameters);
        if (!own.scope.loops.empty()) throw Unsupported("the claim may fail within a loop");
        body.push_back(if_then(not_(met({own})), {return_(-1)}));
    }
    body.push_back(return_(for_one_item(term, item, parameters)));
    return Claim::of(ClaimKind::grundy, {item}, std::move(body));
}

/// Whether it says, on sight, that the xor is the value, or that a xor of 0 loses. No value is
/// negative.
bool is_plain_xor(const ListFormula& formula, ClaimKind kind) {
    const Term total = var(xor_fold(formula).name);
    if (kind == ClaimKind::grundy) return formula.term == total;
    return formula.term == ne(total, 0) || formula.term == (total > 0);
}

/// A list of the one item at which a claim of Grundy values is wrong, if the question has it.
Decision refuted_by(const Counterexample& of_item, const std::string& item,
                    const LawQuestion& question) {
    Value values = Value::dict();
    for (const auto& [name, value] : of_item.values.entries()) {
        if (name != item) values.set(name, value);
    }
    values.set(question.spans.back().name, Value::tuple({of_item.values.at(item)}));
    const Value all = merged(question.fixed, values);
    if (!question.admits(values) || !question.reference().game(all)->valid(all)) return {};
    return Counterexample{values};
}

}  // namespace

std::optional<Law> law_of_items(const LawQuestion& question, const FindSummandLaw& find_law) {
    const ListDomain domain(question);
    const ListRules rules = domain.lowering.rules();
    const ItemGame game(domain, rules);
    const std::optional<Law> values = proved_values(game.question(question, false), find_law);
    return values ? law_over_items(question, domain, rules, game, *values) : std::nullopt;
}

Decision decide_by_items(const LawQuestion& question, const ListDomain& domain,
                         const ListRules& rules, const Claim& claim, const ListFormula& formula) {
    const ItemGame game(domain, rules);
    const bool misere = domain.game->misere();
    if (misere && claim.kind == ClaimKind::grundy) return {};
    // Any other claim must follow from the law, whose obligations are then those of the list.
    const bool is_plain = !misere && is_plain_xor(formula, claim.kind);
    const Claim of_item = claim_for_one(
        domain, is_plain ? formula : ListFormula{formula.term, {}, formula.folds}, game.item());
    const Decision decision = decided_for_integers(game.question(question, false), of_item);
    if (const auto* const wrong = std::get_if<Counterexample>(&decision)) {
        const bool refutes = is_plain && claim.kind == ClaimKind::grundy;
        return refutes ? refuted_by(*wrong, game.item(), question) : Decision();
    }
    const Law* const values = std::get_if<Law>(&decision);
    if (values == nullptr) return {};
    std::optional<Law> law = law_over_items(question, domain, rules, game, *values);
    if (!law) return {};
    if (!is_plain) {
        const Fold& fold = xor_fold(formula);
        const Fold large{"large'", Op::add, as_int(fold.term > 1)};
        const Term total = var(fold.name);
        Term known = claim.kind == ClaimKind::grundy ? total : ne(total, 0);
        if (misere) known = if_(eq(var(large.name), 0), eq(total, 0), ne(total, 0));
        const std::optional<Certificate> same =
            folds::prove_equal(question, domain, rules, formula, {known, {}, {large}});
        if (!same) return {};
        add_certificate(*law, "claim-", *same);
        law->account = "Z3 verified that it follows from this. " + law->account;
    }
    law->claim = claim;
    law->closed = law->closed && is_plain;
    return *law;
}

Decision decide_by_parts(const LawQuestion& question, const ListDomain& domain,
                         const Claim& claim) {
    const RulesFile& rules = question.rules();
    if (!rules.adds_by_xor(domain.game->misere())) return {};
    const ListFormula formula = claimed_formula(domain, Arrangement::kept, claim);
    if (!is_plain_xor(formula, claim.kind)) return {};
    const std::string& part = rules.position_names.at(0);
    LawQuestion of_part = question.about(python::rules_of_a_part(question.worker(), rules));
    of_part.spans = domain.parameters;
    of_part.spans.push_back({part, domain.list.low, domain.list.high});
    of_part.outcome_only = false;
    const Decision decision = decided_for_integers(of_part, claim_for_one(domain, formula, part));
    if (const auto* const wrong = std::get_if<Counterexample>(&decision)) {
        return claim.kind == ClaimKind::grundy ? refuted_by(*wrong, part, question) : Decision();
    }
    const Law* const values = std::get_if<Law>(&decision);
    if (values == nullptr) return {};
    Law law{claim, true,
            "The game is a sum, so its Grundy value is the xor of those of its parts "
            "(Sprague-Grundy). For one part: " +
                values->account};
    law.certificate = values->certificate;
    return law;
}

}  // namespace grundy::app::theorems
