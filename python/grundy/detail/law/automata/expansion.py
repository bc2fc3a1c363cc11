"""Terms as sums of multiples, and as products."""

from __future__ import annotations

from ..terms import ZERO, Term, const

MAX_SHIFT = 12

Sum = tuple[dict[Term, int], int]


def as_sum(term: Term) -> Sum:
    """Factors of the terms that are not sums or multiples, and the constant."""
    if term.op == "int":
        return {}, term.value
    if term.op == "<<" and term.args[1].op == "int" and 0 <= term.args[1].value <= MAX_SHIFT:
        return as_sum(term.args[0] * (1 << term.args[1].value))
    if term.op not in ("+", "-", "neg", "*"):
        return {term: 1}, 0
    left = as_sum(ZERO if term.op == "neg" else term.args[0])
    right = as_sum(term.args[-1])
    if term.op != "*":
        scales = (1, 1 if term.op == "+" else -1)
    elif left[0] and right[0]:
        return {term: 1}, 0
    else:
        scales = (right[1], 0) if left[0] else (0, left[1])
    atoms = {
        atom: scales[0] * left[0].get(atom, 0) + scales[1] * right[0].get(atom, 0)
        for atom in (*left[0], *right[0])
    }
    return {a: f for a, f in atoms.items() if f}, scales[0] * left[1] + scales[1] * right[1]


def as_product(term: Term) -> tuple[int, list[Term]]:
    """The constant factor and the other factors."""
    if term.op == "int":
        return term.value, []
    if term.op == "**" and term.args[1] == const(2):
        return as_product(term.args[0] * term.args[0])
    if term.op != "*":
        return 1, [term]
    (left, some), (right, others) = map(as_product, term.args)
    return left * right, some + others


def tidy(term: Term) -> Term:
    """The same sum with like terms collected, and what is added first."""
    atoms, constant = as_sum(term)
    total = ZERO
    for atom, factor in sorted(atoms.items(), key=lambda item: item[1] < 0):
        total = total + factor * atom if factor > 0 else total - -factor * atom
    return total + constant
