#include "law/folds/list_proof.hpp"

#include "law/automata/expansion.hpp"

namespace grundy::app::folds {

ListProof::ListProof(const LawQuestion& question, const ListDomain& domain, const ListRules& rules)
    : ListTerms(domain.list.name),
      facts{length() >= 0, domain.valid_parameters()},
      edits(rules.edits),
      z3_([&question] { question.check_deadline(); }),
      solver_(z3_, domain.parameter_names()),
      steps_(solver_) {
    for (const Span& span : domain.parameters) {
        if (span.low) facts.push_back(var(span.name) >= *span.low);
        if (span.high) facts.push_back(var(span.name) <= *span.high);
    }
    for (const auto& entry : rules.results) has_ended = or_(has_ended, entry.second);
}

bool ListProof::follows(std::string_view step, const std::string& title, const Term& premise,
                        const Term& conclusion) {
    if (implies(premise, conclusion).is_true()) return true;
    Terms known = facts;
    known.push_back(premise);
    const Term everywhere = and_(and_(at_each_place), and_(fold_bounds));
    // A fact at one place may read its neighbours, whose own facts come in the second round.
    for (int round = 0; round < 2; ++round) {
        for (const Term& read : reads_in({and_(known), conclusion})) {
            known.push_back(implies(has_place(read.arg(1)), at(everywhere, read.arg(1))));
        }
    }
    const Terms reads = reads_in({and_(known), conclusion});
    for (std::size_t i = 0; i < reads.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Term gap = automata::tidy(reads[i].arg(1) - reads[j].arg(1));
            known.push_back(implies(eq(gap, 0), eq(reads[i], reads[j])));
        }
    }
    OrderedMap<Term, Term> named;
    const auto name_reads = [&](const Term& node) {
        if (!node.is(Op::item)) return node;
        return named.emplace(node, var("item'" + std::to_string(named.size()))).first->second;
    };
    const Term all_known = rewritten(and_(known), name_reads);
    const smt::Answer answer = steps_.attempt(all_known, rewritten(conclusion, name_reads));
    if (answer.proved) steps_.record(step, title, answer);
    return answer.proved;
}

void ListProof::require(std::string_view step, const std::string& title, const Term& premise,
                        const Term& conclusion) {
    if (!follows(step, title, premise, conclusion)) {
        throw Unsupported("Z3 could not show that " + title);
    }
}

bool ListProof::follows_at_each_place(const Term& premise, const Term& conclusion) {
    return follows("place", "a lemma holds at each place of the list",
                   and_(has_place(var(each_place)), premise), conclusion);
}

bool ListProof::are_met(const std::vector<Obligation>& obligations) {
    return follows("defined", "nothing raises an error", true, met(obligations));
}

ListTerms::Change ListProof::proved_change(const Term& term, const Edit& edit) {
    Change found = change(term, edit);
    require("local", "a move disturbs only the places near it", is_legal(edit), found.rest_is_kept);
    return found;
}

}  // namespace grundy::app::folds
