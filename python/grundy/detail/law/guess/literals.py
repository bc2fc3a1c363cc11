"""Comparisons between features, each held as the set of rows where it is true (one bit a row)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import sub
from typing import Callable, NamedTuple

from grundy.detail.law.guess.term_enumerator import Term

count: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))
_DIGITS = bytes.maketrans(b"\0\1", b"01")
_NEAR = 2  # features are compared up to this offset
_CLIPPED = {difference: difference + _NEAR + 1 for difference in range(-_NEAR, _NEAR + 1)}
_EQUAL = [bytes(48 + (byte == code) for byte in range(256)) for code in range(256)]


class Literal(NamedTuple):
    """`needs` holds the rows on which it can be evaluated at all."""

    rows: int
    text: str
    negation: str
    cost: int
    needs: int = -1


def bits(truths: Iterable[bool]) -> int:
    return int(bytes(truths).translate(_DIGITS) or b"0", 2)


def _plus(text: str, offset: int) -> str:
    return f"{text} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else text


def against_constants(feature: Term, column: Sequence[int], largest: int) -> Iterator[Literal]:
    text, cost = feature
    clipped = bytes(max(-largest - 1, min(value, largest + 1)) + 100 for value in column)
    below = 0
    for code in sorted(set(clipped)):
        value = code - 100
        equal = int(clipped.translate(_EQUAL[code]), 2)
        below |= equal
        if abs(value) <= largest:
            price = cost + (value not in (0, 1)) + (abs(value) > 3) + (abs(value) > 8)
            yield Literal(equal, f"{text} == {value}", f"{text} != {value}", price)
            yield Literal(below, f"{text} <= {value}", f"{text} > {value}", price)


def _against_feature(
    first: Term, second: Term, left: Sequence[int], right: Sequence[int]
) -> Iterator[Literal]:
    top = 2 * _NEAR + 2
    clipped = bytes([_CLIPPED.get(d, 0 if d < 0 else top) for d in map(sub, left, right)])
    a, b, cost = first.text, second.text, first.cost + second.cost
    below = int(clipped.translate(_EQUAL[0]), 2)
    for offset in range(-_NEAR, _NEAR):
        equal = int(clipped.translate(_EQUAL[_CLIPPED[offset]]), 2)
        below |= equal
        if offset > -_NEAR:
            other = _plus(b, offset)
            yield Literal(equal, f"{a} == {other}", f"{a} != {other}", cost + abs(offset))
        if offset < 0:
            other = _plus(b, offset + 1)
            yield Literal(below, f"{a} < {other}", f"{a} >= {other}", cost - offset - 1)
        else:
            other = _plus(b, offset)
            yield Literal(below, f"{a} <= {other}", f"{a} > {other}", cost + offset)


def comparisons(
    features: Sequence[tuple[Term, Sequence[int]]], largest: int, max_cost: int
) -> list[Literal]:
    """Each feature against the constants up to `largest`, and against each later feature if the
    two cost at most `max_cost` together."""
    found: list[Literal] = []
    for index, (term, column) in enumerate(features):
        found += against_constants(term, column, largest)
        for other, other_column in features[index + 1 :]:
            if term.cost + other.cost <= max_cost:
                found += _against_feature(term, other, column, other_column)
    return found


def with_negations(literals: Iterable[Literal], everything: int) -> list[Literal]:
    """The cheapest literal or negation for each set of rows, the cheapest first."""
    cheapest: dict[int, Literal] = {}
    for literal in sorted(literals, key=lambda literal: literal.cost):
        rows, text, negation, cost, needs = literal
        if 0 != rows != everything and rows not in cheapest:
            cheapest[rows] = literal
            cheapest.setdefault(
                everything ^ rows, Literal(everything ^ rows, negation, text, cost, needs)
            )
    return list(cheapest.values())
