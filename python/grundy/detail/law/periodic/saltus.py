"""Arithmetic periodicity, and periods of games whose moves have no bounded reach.

The pattern is guessed from a table. It is an automatic relation, so automata can check it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..automata import arithmetic
from ..automata.dfa import explore
from ..automata.induction import GRADE, Induction, Values
from ..automata.numeration import BINARY
from ..automata.proof_context import Node
from ..automata.relation import Relation, from_digits, letters, nothing
from ..automata.search import WIN, OutOfWork, Search
from .pattern import Axis, Pattern, Point, repeating_tails
from .reach import long_variables
from .window import patterns_of, tabulate

MAX_WORK = 400_000
_LENGTHS = (48, 96, 192, 384)
_LEAST_REPEATS = 3


def checked_pattern(
    search: Search, check_deadline: Callable[[], None]
) -> tuple[dict[Node, Pattern], Induction] | None:
    """The true values of every node, with their proof. May raise Unsupported or TooLarge."""
    context = search.context
    name, *others = long_variables(context)
    if others:
        return None
    low = max(box[name][0] for box in context.region.values())
    coding = "number" if search.grundy else "outcome"
    tried = []
    for length in _LENGTHS:
        check_deadline()
        try:
            guess = _guess(tabulate(search, {name: low + length})[name], low)
            if guess is None or guess in tried or (guess[2] and not search.grundy):
                continue
            patterns = patterns_of(search, {name: guess[:2]}, guess[2])
        except OutOfWork:
            break
        tried.append(guess)
        relations = {
            node: as_relation(pattern, context.variables(node.form), coding)
            for node, pattern in patterns.items()
        }
        induction = Induction(context, Values(BINARY, coding, relations))
        if induction.holds():
            return patterns, induction
    return None


def _guess(rows: list[tuple[int, ...]], low: int) -> tuple[int, int, int] | None:
    """(start, period, saltus), from a tail of the differences that repeats several times."""
    rises = [tuple(b - a for a, b in zip(*pair)) for pair in zip(rows[low:], rows[low + 1 :])]
    for start, period in repeating_tails(rises):
        if 2 * start + _LEAST_REPEATS * period <= len(rises):
            leaps = {b - a for a, b in zip(rows[low + start], rows[low + start + period])}
            return (low + start, period, leaps.pop()) if len(leaps) == 1 else None
    return None


def as_relation(pattern: Pattern, tracks: Sequence[str], coding: str) -> Relation:
    """The pattern in base 2, under the coding "number" or "outcome"."""
    # With a saltus, period * value - saltus * number is the same all along a residue class.
    period, place = max(((axis.period, i) for i, axis in enumerate(pattern.axes)), default=(0, 0))
    scale = period if pattern.saltus else 1
    classes: dict[int, set[Point]] = {}
    for point, value in pattern.cells.items():
        if coding != "outcome" or value != WIN:
            offset = scale * value - (pattern.saltus and pattern.saltus * point[place])
            classes.setdefault(offset, set()).add(point)
    factors = {GRADE: scale, **({tracks[place]: -pattern.saltus} if pattern.saltus else {})}
    relation = nothing(BINARY)
    for offset, points in classes.items():
        relation |= _folding(pattern.axes, tracks, points) & arithmetic.equal(
            BINARY, factors, offset
        )
    return relation


def _folding(axes: Sequence[Axis], tracks: Sequence[str], points: set[Point]) -> Relation:
    """The tuples that fold to one of `points`. Folding commutes with appending a digit."""
    endless = [axis._replace(period=axis.period or 1) for axis in axes]

    def successors(point: Point) -> list[Point]:
        return [
            tuple(
                axis.fold(2 * number + digit) for axis, number, digit in zip(endless, point, letter)
            )
            for letter in letters(2, len(axes))
        ]

    return from_digits(BINARY, tracks, explore((0,) * len(axes), successors, points.__contains__))
