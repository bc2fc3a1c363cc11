"""True facts about products, which the linear encoding has forgotten.

Each says that a product of two numbers of known sign has a known sign: if A >= i and D >= j then
(A - i) * (D - j) >= 0, multiplied out. D is a divisor or a factor, and A is a signed sum of what
multiplies D. Only the lemmas that a model violates are added, as all of them would swamp Z3.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping

from .encoding import Encoding
from .polynomial import Polynomial

_NEAR = 3  # i and j stay this close to zero
_LONGEST_SUM = 5
_MAX_SUMS = 20_000
_MAX_PER_FACTOR = 8

Model = Mapping[str, int]
# Signed places among a factor's multipliers, the value of their sum, and the model's product.
Sum = tuple[tuple[tuple[int, int], ...], int, int]


def _value(polynomial: Polynomial, model: Model) -> int:
    return sum(c * (model["*".join(m)] if m else 1) for m, c in polynomial.terms)


def _corners(a: int, d: int, product: int, alone: bool) -> Iterator[tuple[int, int, int, int]]:
    """Each (+-1, i, +-1, j) near zero whose lemma fails when a * d is taken to be `product`."""
    for second in (1, -1):
        first = second if product < a * d else -second
        nearest = first * min(first * a, _NEAR), second * min(second * d, _NEAR)
        for i, j in ((nearest[0], 0), (0, nearest[1])) if alone else ((nearest[0], 0),):
            holds = first * (a - i) >= 0 and second * (d - j) >= 0 and abs(i + j) <= _NEAR
            if holds and first * second * (product - i * d - j * a + i * j) < 0:
                yield first, i, second, j


class Lemmas:
    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._added: set[object] = set()
        products = dict(encoding.products)
        for multiplier, factor in encoding.products:
            cases = (case for case in encoding.branches(factor) if case.degree)
            products.update(dict.fromkeys((multiplier, case) for case in cases))
        # For each factor D, each multiplier A with the product A * D.
        self._multipliers: dict[Polynomial, list[tuple[Polynomial, Polynomial]]] = {}
        wholes = dict.fromkeys(a * d for a, d in products)
        for factor in dict.fromkeys(d for _, d in products):
            quotients = (whole.quotient(factor) for whole in wholes)
            signed = (q - q.constant for q in quotients if q.degree)
            found = dict.fromkeys(q if q.terms[0][1] > 0 else q * -1 for q in signed)
            self._multipliers[factor] = [(a, a * factor) for a in found]
            for polynomial in (factor, *itertools.chain(*self._multipliers[factor])):
                encoding.text(polynomial)  # so that models give it a value
        self._squared = [a for a, d in encoding.products if a == d]

    def add_first(self) -> None:
        """What nearly every proof needs: a quotient is 0, 1 or -1, or else further out."""
        for step, divisor in self._encoding.steps:
            for sign, i in itertools.product((1, -1), (-1, 0, 1, 2)):
                self._add(step, sign, sign * i, divisor, 1, 0)

    def add_violated(self, model: Model) -> bool:
        """Adds lemmas that rule out `model`, the shortest there are. Tells whether it could."""
        before = len(self._added)
        self._add_for_squares(model)
        sums = {factor: self._sums(factor, model) for factor in self._multipliers}
        for _ in range(_LONGEST_SUM):
            for factor, lengths in sums.items():
                self._add_for_sums(factor, next(lengths, []), model)
            if len(self._added) > before:
                return True
        return False

    def add_tangents(self, model: Model) -> bool:
        """Makes each wrong product exact where either of its sides has its present value."""
        before = len(self._added)
        for factor, multipliers in self._multipliers.items():
            for a, product in multipliers:
                i, j = _value(a, model), _value(factor, model)
                if _value(product, model) != i * j:
                    for first, second in itertools.product((1, -1), repeat=2):
                        self._add(a, first, i, factor, second, j)
        return len(self._added) > before

    def _sums(self, factor: Polynomial, model: Model) -> Iterator[list[Sum]]:
        """The signed sums of one multiplier, then of two, and so on.

        Of multipliers that differ by a little and are equally wrong, the first stands for all.
        """
        d = _value(factor, model)
        every = [
            (i, _value(a, model), _value(p, model))
            for i, (a, p) in enumerate(self._multipliers[factor])
        ]
        yield [(((i, 1),), a, p) for i, a, p in every]
        kept, seen = [], [(0, 0)]
        for i, a, p in every:
            if not any(p - a * d == error and abs(a - b) <= 1 for b, error in seen):
                kept.append((i, a, p))
                seen += [(a, p - a * d), (-a, a * d - p)]
        level: list[Sum] = [(((i, 1),), a, p) for i, a, p in kept]
        while any(error for _, error in seen) and 0 < len(level) * len(kept) <= _MAX_SUMS:
            level = [
                ((*places, (i, sign)), total + sign * a, product + sign * p)
                for places, total, product in level
                for i, a, p in kept
                if i > places[-1][0]
                for sign in (1, -1)
            ]
            yield level

    def _add_for_sums(self, factor: Polynomial, sums: list[Sum], model: Model) -> None:
        d, found = _value(factor, model), []
        for places, a, product in sums:
            if product != a * d:
                corners = _corners(a, d, product, alone=len(places) == 1)
                found += [(abs(a), places, corner) for corner in itertools.islice(corners, 1)]
        for _, places, (first, i, second, j) in sorted(found)[:_MAX_PER_FACTOR]:
            parts = (self._multipliers[factor][place][0] * sign for place, sign in places)
            total = sum(parts, Polynomial.number(0))
            self._add(total, first, i, factor, second, j)
            if j == 0:
                self._add(total, -first, i, factor, second, j)

    def _add_for_squares(self, model: Model) -> None:
        for x, y in itertools.combinations(self._squared, 2):
            difference, total = _value(x - y, model), _value(x + y, model)
            squares = _value(x * x - y * y, model)
            for first, second in itertools.product((1, -1), repeat=2):
                if first * difference >= 0 <= second * total and first * second * squares < 0:
                    self._add(x - y, first, 0, x + y, second, 0)

    def _add(self, a: Polynomial, first: int, i: int, d: Polynomial, second: int, j: int) -> None:
        left, right = (a - i) * first, (d - j) * second
        if (left, right) not in self._added:
            self._added.add((left, right))
            premises, product = (
                [self._encoding.relation(x, ">=") for x in (left, right)],
                left * right,
            )
            conclusion = self._encoding.relation(product, ">=")
            self._encoding.given(premises, conclusion, "product of the two")
