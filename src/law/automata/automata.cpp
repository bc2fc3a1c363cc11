#include "law/automata/automata.hpp"

#include "law/automata/discovery.hpp"
#include "law/automata/ostrowski.hpp"
#include "law/automata/printing.hpp"
#include "law/automata/proof.hpp"
#include "law/automata/strategy.hpp"

namespace grundy::app::automata {
namespace {

/// The values of the first positions: outcomes only, unless `grundy`.
Answers start_answers(const Setting& setting, const Values& values, bool grundy) {
    const ProofContext& context = setting.context;
    Translator& translator = context.translator(values.numeration);
    Relation relation = translator.at(values.relations.at(setting.node().index),
                                      context.game.bind(context.start.position));
    // The induction ignores other grades.
    if (values.coding == Coding::outcome) relation &= translator.condition(var(grade_track) < win);
    const Answers answers{setting.domain.variables, translator.condition(setting.condition),
                          values.coding, relation};
    return grundy ? answers : answers.outcomes();
}

Proof proof_by(const Setting& setting, Induction& induction, bool grundy) {
    const Answers answers = start_answers(setting, induction.values(), grundy);
    Translator& translator = setting.context.translator(induction.values().numeration);
    return {
        setting,
        [answers, &translator, &setting] { return printed(answers, translator, setting.domain); },
        [answers] { return Answers(answers); }, strategy_of(induction),
        induction.values().argument()};
}

std::optional<Induction> discover_for(const Setting& setting, bool grundy) {
    return discover(setting.context, grundy, [&] { setting.question.check_deadline(); });
}

/// The claim as values of every position, in the first way that automata can express it.
std::optional<Values> claimed_values(const Setting& setting, const Claim& claim) {
    const ProofContext& context = setting.context;
    const bool grundy = claim.kind == ClaimKind::grundy;
    if (!grundy && context.splits) return std::nullopt;
    Terms formulas;
    try {
        for (const Node& node : context.nodes) formulas.push_back(setting.at_position(claim, node));
    } catch (const Unsupported&) {
        return std::nullopt;
    }
    const Coding plain = grundy ? Coding::number : Coding::outcome;
    std::vector<Values> ways{{binary, plain, {}}};
    if (grundy) ways.push_back({binary, Coding::power, {}});
    ways.push_back({numeration_of_roots(formulas).value_or(zeckendorf), plain, {}});
    for (Values& values : ways) {
        try {
            Translator& translator = context.translator(values.numeration);
            for (const Term& formula : formulas) {
                values.relations.push_back(coded(translator, values.coding, formula));
            }
            return values;
        } catch (const Unsupported&) {
            continue;
        } catch (const TooLarge&) {
            continue;
        }
    }
    return std::nullopt;
}

Decision decide_in(const Setting& setting, const Claim& claim, const std::optional<Claim>& whole,
                   bool may_learn) {
    const bool grundy = claim.kind == ClaimKind::grundy;
    if (claim.kind == ClaimKind::score || (grundy && !setting.has_grundy_values)) return {};
    const Claim& hint = whole ? *whole : claim;
    const bool hint_applies = hint.kind != ClaimKind::score &&
                              (hint.kind != ClaimKind::grundy || setting.context.has_grundy_values);
    if (auto values = hint_applies ? claimed_values(setting, hint) : std::nullopt) {
        setting.question.check_deadline();
        Induction induction(setting.context, std::move(*values));
        try {
            if (induction.holds()) return proof_by(setting, induction, grundy).decide(claim);
        } catch (const Unsupported&) {
            // Learning may find automata that can be checked.
        } catch (const TooLarge&) {
            // Or smaller ones.
        }
    }
    std::optional<Induction> found = may_learn ? discover_for(setting, grundy) : std::nullopt;
    return found ? proof_by(setting, *found, grundy).decide(claim) : Decision();
}

}  // namespace

std::optional<Law> find(const LawQuestion& question) {
    try {
        const Setting setting(question);
        std::optional<Induction> induction = discover_for(setting, setting.grundy);
        return induction ? proof_by(setting, *induction, setting.grundy).law() : std::nullopt;
    } catch (const Unsupported&) {
        return std::nullopt;
    } catch (const TooLarge&) {
        return std::nullopt;
    }
}

Decision decide(const LawQuestion& question, const Claim& claim,
                const std::optional<Claim>& whole) {
    return attempt(question, claim,
                   [&](const Setting& setting) { return decide_in(setting, claim, whole, true); });
}

Law prove(const LawQuestion& question, const Conjecture& conjecture) {
    const auto unproved = [&](const std::exception& reason) {
        return Law{conjecture.claim, false,
                   "Automata cannot prove it: " + std::string(reason.what()) + "."};
    };
    try {
        Decision decision = decide_in(Setting(question), conjecture.claim, conjecture.whole, false);
        if (Law* const law = std::get_if<Law>(&decision)) return std::move(*law);
    } catch (const Unsupported& reason) {
        return unproved(reason);
    } catch (const TooLarge& reason) {
        return unproved(reason);
    }
    return {conjecture.claim, false, "Automata did not prove it."};
}

}  // namespace grundy::app::automata
