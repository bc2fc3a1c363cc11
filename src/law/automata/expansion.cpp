#include "law/automata/expansion.hpp"

namespace grundy::app::automata {

Sum as_sum(const Term& term) {
    if (term.is(Op::integer)) return {{}, term.value()};
    if (term.is(Op::shift_left) && term.arg(1).is(Op::integer)) {
        const Integer& places = term.arg(1).value();
        if (0 <= places && places <= max_shift) {
            return as_sum(term.arg(0) * (Integer(1) << places.clamped()));
        }
    }
    const bool adds = term.is(Op::add) || term.is(Op::subtract) || term.is(Op::negate);
    if (!adds && !term.is(Op::multiply)) return {{{term, 1}}, 0};
    const Sum left = term.is(Op::negate) ? Sum() : as_sum(term.arg(0));
    const Sum right = as_sum(term.args().back());
    Integer left_scale = 1;
    Integer right_scale = term.is(Op::add) ? 1 : -1;
    if (!adds) {
        if (!left.atoms.empty() && !right.atoms.empty()) return {{{term, 1}}, 0};
        left_scale = left.atoms.empty() ? 0 : right.constant;
        right_scale = left.atoms.empty() ? left.constant : 0;
    }
    OrderedMap<Term, Integer> all;
    for (const auto& [atom, factor] : left.atoms) all[atom] += left_scale * factor;
    for (const auto& [atom, factor] : right.atoms) all[atom] += right_scale * factor;
    Sum total{{}, left_scale * left.constant + right_scale * right.constant};
    for (const auto& entry : all) {
        if (entry.second != 0) total.atoms.insert(entry);
    }
    return total;
}

Product as_product(const Term& term) {
    if (term.is(Op::integer)) return {term.value(), {}};
    if (term.is(Op::power) && term.arg(1) == Term(2)) return as_product(term.arg(0) * term.arg(0));
    if (!term.is(Op::multiply)) return {1, {term}};
    Product left = as_product(term.arg(0));
    const Product right = as_product(term.arg(1));
    left.scale *= right.scale;
    left.factors.insert(left.factors.end(), right.factors.begin(), right.factors.end());
    return left;
}

Term tidy(const Term& term) {
    const Sum sum = as_sum(term);
    Term total;
    for (const auto& [atom, factor] : sum.atoms) {
        if (factor > 0) total = total + factor * atom;
    }
    for (const auto& [atom, factor] : sum.atoms) {
        if (factor < 0) total = total - -factor * atom;
    }
    return total + sum.constant;
}

}  // namespace grundy::app::automata
