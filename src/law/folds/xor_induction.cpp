#include <algorithm>

#include "law/folds/induction.hpp"
#include "law/folds/named_moves.hpp"

namespace grundy::app::folds {
namespace {

/// That all pairs of a term before and after are equal but for one, which passes `test`.
Term one_pair_passes(ListTerms::Change change,
                     const std::function<Term(const Term&, const Term&)>& test) {
    const std::size_t count = std::max(change.before.size(), change.after.size());
    change.before.resize(count);
    change.after.resize(count);
    Terms cases;
    cases.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        Terms all{test(change.before[i], change.after[i])};
        for (std::size_t j = 0; j < count; ++j) {
            if (j != i) all.push_back(eq(change.before[j], change.after[j]));
        }
        cases.push_back(and_(all));
    }
    return or_(cases);
}

}  // namespace

std::vector<Edit> prove_by_xor(ListProof& proof, const Fold& fold) {
    if (!proof.follows_at_each_place(true, fold.term >= 0)) {
        throw Unsupported("a term of the xor may be negative");
    }
    for (const Edit& edit : proof.edits) {
        proof.require("every-move", "every move changes exactly one term of the xor",
                      proof.is_legal(edit),
                      one_pair_passes(proof.proved_change(fold.term, edit), ne));
    }
    const Term target = var(target_value);
    std::vector<Edit> moves = named_moves(proof, proof.edits, {fold.term - target, target});
    for (Edit& move : moves) {
        const auto lowers = [&](const Term& before, const Term& after) {
            return and_(eq(before, fold.term), eq(after, target));
        };
        move.scope.guard =
            and_(move.scope.guard, one_pair_passes(proof.change(fold.term, move), lowers));
    }
    proof.require("some-move", "a move lowers any term of the xor to any smaller value",
                  and_(not_(proof.has_ended), proof.has_place(var(each_place)), target >= 0,
                       target < fold.term),
                  any_applies(moves));
    return moves;
}

}  // namespace grundy::app::folds
