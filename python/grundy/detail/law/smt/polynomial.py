"""Polynomials with integer coefficients, in named variables."""

from __future__ import annotations

from collections.abc import Iterable

from ..guarded import Unsupported

Monomial = tuple[str, ...]  # sorted, with repeats; empty for the constant
_MAX_TERMS = 400
_HIGHEST_DEGREE = 12


def _order(term: tuple[Monomial, int]) -> tuple[int, Monomial]:
    return -len(term[0]), term[0]


class Polynomial:
    """Immutable. `terms` are pairs of monomial and nonzero coefficient, the leading one first."""

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, int]]) -> None:
        sums: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            sums[monomial] = sums.get(monomial, 0) + coefficient
        self.terms = tuple(sorted((term for term in sums.items() if term[1]), key=_order))
        if len(self.terms) > _MAX_TERMS or self.degree > _HIGHEST_DEGREE:
            raise Unsupported("a polynomial is too large")

    @classmethod
    def variable(cls, name: str) -> Polynomial:
        return cls([((name,), 1)])

    @classmethod
    def number(cls, value: int) -> Polynomial:
        return cls([((), value)])

    @property
    def degree(self) -> int:
        return len(self.terms[0][0]) if self.terms else 0

    @property
    def constant(self) -> int:
        return self.terms[-1][1] if self.terms and not self.terms[-1][0] else 0

    def __hash__(self) -> int:
        return hash(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return Polynomial(self.terms + ((((), other),) if isinstance(other, int) else other.terms))

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return Polynomial((monomial, c * other) for monomial, c in self.terms)
        return Polynomial(
            (tuple(sorted(a + b)), c * d) for a, c in self.terms for b, d in other.terms
        )

    def replaced(self, name: str, value: Polynomial) -> Polynomial:
        total = Polynomial([])
        for monomial, coefficient in self.terms:
            term = Polynomial([(tuple(other for other in monomial if other != name), coefficient)])
            for _ in range(monomial.count(name)):
                term *= value
            total += term
        return total

    def rounded(self, size: int) -> Polynomial:
        """Each coefficient divided by `size` to the nearest; the constant is rounded down."""
        return Polynomial((m, (c + (size - 1) // 2 if m else c) // size) for m, c in self.terms)

    def quotient(self, divisor: Polynomial) -> Polynomial:
        """The quotient of long division, in which terms that do not divide are left over."""
        if not divisor.terms:
            return divisor
        lead, scale = divisor.terms[0]
        rest, found = self, []
        while rest.terms:
            monomial, coefficient = rest.terms[0]
            others = list(monomial)
            for name in lead:
                if name in others:
                    others.remove(name)
            if len(others) + len(lead) == len(monomial) and coefficient % scale == 0:
                found.append((tuple(others), coefficient // scale))
                rest -= divisor * Polynomial(found[-1:])
            else:
                rest = Polynomial(rest.terms[1:])
        return Polynomial(found)
