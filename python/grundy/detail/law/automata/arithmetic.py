"""The relations from which all others are built: linear equations, inequalities and bit patterns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Union

from .dfa import Dfa, explore
from .numeration import BINARY, ZECKENDORF, Numeration, Total
from .relation import Relation, everything, from_digits, letters, nothing

_SMALL_CONSTANT = 16
_CONSTANT_TRACK = "#constant"

_Reading = Union[Total, str]


def equal(numeration: Numeration, coefficients: Mapping[str, int], constant: int) -> Relation:
    """The tuples whose sum of coefficient * number is `constant`."""
    return _linear(numeration, coefficients, constant, or_less=False)


def at_most(numeration: Numeration, coefficients: Mapping[str, int], constant: int) -> Relation:
    """The tuples whose sum of coefficient * number is at most `constant`."""
    return _linear(numeration, coefficients, constant, or_less=True)


def exactly(numeration: Numeration, track: str, number: int) -> Relation:
    """The one number; none if it is negative."""
    if number < 0:
        return nothing(numeration)
    word = numeration.digits(number, numeration.length(number))

    def successors(read: int) -> list[int]:
        row = [-1] * numeration.radix
        if read == 0:
            row[0] = 0
        if 0 <= read < len(word):
            row[word[read]] = read + 1
        return row

    return from_digits(numeration, [track], explore(0, successors, lambda read: read == len(word)))


def bitwise(table: Sequence[int], left: str, right: str, result: str) -> Relation:
    """In base 2, bits a of `left` and b of `right` give table[a + 2 * b]. Requires table[0] = 0."""
    row = tuple(int(table[a + 2 * b] != c) for a, b, c in letters(2, 3))
    return from_digits(BINARY, [left, right, result], Dfa((row, (1,) * 8), (True, False)))


def place_value(numeration: Numeration, track: str) -> Relation:
    """The weights of the places: powers of the base, or Fibonacci numbers from 1."""
    others = (2,) * (numeration.radix - 2)
    rows = ((0, 1, *others), (1, 2, *others), (2, 2, *others))
    return from_digits(numeration, [track], Dfa(rows, (False, True, False)))


def lowest_place(numeration: Numeration, number: str, weight: str) -> Relation:
    """`weight` is the weight of the lowest digit of `number` that is not 0; both may be 0."""

    def step(state: str, digit: int, mark: int) -> str:
        if state in ("zero", "above") and mark == 0:
            return "above" if digit else state
        if state in ("zero", "above") and mark == 1 and digit:
            return "below"
        return "below" if state == "below" and not digit and not mark else "dead"

    alphabet = letters(numeration.radix, 2)
    dfa = explore(
        "zero",
        lambda state: [step(state, *letter) for letter in alphabet],
        lambda state: state in ("zero", "below"),
    )
    return from_digits(numeration, [number, weight], dfa)


def counting(
    track: str, ones_only: bool, limit: int, period: int, accepts: Callable[[int], bool]
) -> Relation:
    """The numbers whose count of binary digits, or of ones, is accepted.

    Requires that `accepts` repeats with `period` from `limit` on, and limit >= 1.
    """

    def successors(count: int) -> tuple[int, int]:
        more = count + 1 if count + 1 < limit + period else limit
        return (count if ones_only or count == 0 else more), more

    return from_digits(BINARY, [track], explore(0, successors, accepts))


def largest(numbers: Relation) -> int | None:
    """The largest member of a set on one track: None if it has no end, -1 if it is empty."""
    if numbers.is_empty():
        return -1
    if not numbers.tracks:
        return None
    (track,) = numbers.tracks
    reached = (numbers & at_most(numbers.numeration, {"#below": 1, track: -1}, 0)).exists(track)
    beyond = (~reached).example()
    return None if beyond is None else beyond["#below"] - 1


def golden_multiple(number: str, multiple: str) -> Relation:
    """multiple = floor(number * golden ratio), in Zeckendorf notation.

    Appending a zero to the spelling of m gives floor((m + 1) * ratio) - 1: it differs from
    m * ratio by a sum of non-neighbouring powers of -1/ratio, which lies in (-1/ratio**2, 1/ratio).
    """
    # The state is the digit that the shorter number must show next; 2 is dead.
    rows = ((0, 2, 1, 2), (2, 0, 2, 1), (2, 2, 2, 2))
    shifted = from_digits(ZECKENDORF, ["m", "s"], Dfa(rows, (True, False, False)))
    shifted = (shifted & equal(ZECKENDORF, {"n": 1, "m": -1}, 1)).exists("m")
    positive = (shifted & equal(ZECKENDORF, {"f": 1, "s": -1}, 1)).exists("s")
    zero = equal(ZECKENDORF, {"n": 1, "f": 1}, 0)
    return (positive | zero).rename({"n": number, "f": multiple})


def _linear(
    numeration: Numeration, coefficients: Mapping[str, int], constant: int, or_less: bool
) -> Relation:
    used = {track: factor for track, factor in sorted(coefficients.items()) if factor}
    if not used:
        holds = constant >= 0 if or_less else constant == 0
        return everything(numeration) if holds else nothing(numeration)
    if abs(constant) <= _SMALL_CONSTANT:
        dfa = _linear_dfa(numeration, tuple(used.values()), constant, or_less)
        return Relation(numeration, tuple(used), dfa)
    # On a track of its own a constant costs states for its digits, not for its size.
    used[_CONSTANT_TRACK] = -1 if constant > 0 else 1
    pinned = exactly(numeration, _CONSTANT_TRACK, abs(constant))
    return (_linear(numeration, used, 0, or_less) & pinned).exists(_CONSTANT_TRACK)


@lru_cache(maxsize=1024)
def _linear_dfa(
    numeration: Numeration, factors: tuple[int, ...], constant: int, or_less: bool
) -> Dfa:
    """Keeps the running total until it is sure to end above the constant, or below it."""
    push = sum(factor for factor in factors if factor > 0)
    pull = push - sum(factors)
    sums = [
        sum(factor * digit for factor, digit in zip(factors, letter))
        for letter in letters(numeration.radix, len(factors))
    ]

    def step(reading: _Reading, digit: int) -> _Reading:
        if isinstance(reading, str):
            return reading
        total = numeration.extend(reading, digit)
        if numeration.stays_above(total, pull, constant):
            return "above"
        if numeration.stays_above((-total[0], -total[1]), push, -constant):
            return "below"
        return total

    def successors(reading: _Reading) -> list[_Reading]:
        after = {digit: step(reading, digit) for digit in set(sums)}
        return [after[digit] for digit in sums]

    def accepts(reading: _Reading) -> bool:
        if isinstance(reading, str):
            return or_less and reading == "below"
        return reading[0] <= constant if or_less else reading[0] == constant

    nothing_read: _Reading = (0, 0)
    tracks = [f"{place:02}" for place in range(len(factors))]
    return from_digits(numeration, tracks, explore(nothing_read, successors, accepts)).dfa
