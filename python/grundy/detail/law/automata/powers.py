"""Loops over powers of two, recast as loops over all numbers with a guard that automata can test."""

from __future__ import annotations

from ..guarded import Loop
from ..terms import ONE, Term, and_, apply, eq, maximum, subterms, var, variables


def is_power_of_two(name: str) -> Term:
    """For a positive variable."""
    return eq(var(name) & (var(name) - 1), 0)


def exponents(terms: list[Term]) -> set[str]:
    """The variables that say how far something is shifted, or to what power it is raised."""
    shifts = (term.args[1] for term in subterms(*terms) if term.op in ("**", "<<", ">>"))
    return set(variables(*shifts))


def over_powers(name: str, low: Term, high: Term, guard: Term) -> Loop:
    """`name` takes the powers 2 ** low to 2 ** high. Requires low >= 0."""
    within = and_(is_power_of_two(name), low <= exponent_of(name), exponent_of(name) <= high, guard)
    return Loop(name, ONE, 2 ** maximum(high, 0), within)


def exponent_of(name: str) -> Term:
    return apply("bit_length", var(name)) - 1
