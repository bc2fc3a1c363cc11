"""Chooses the domains over which to look for a law that covers given points."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from grundy.detail.law.question import Effort, Question, Span
from grundy.detail.law.tables import Tables, TooLarge
from grundy.detail.rules.errors import BadInput

Points = Sequence[Mapping[str, Any]]

_SMALL = 40  # tables for a parameter fixed at such a value still show several periods
_MODERATE = 20_000  # a window of periodicity can still be searched
_PROBE_WORK = 3_000


class Plan(NamedTuple):
    """A law is guessed over `question`, and proved over `provable`, whose lists have a length."""

    question: Question
    provable: Question
    effort: Effort


def _integers(value: Any) -> Sequence[int] | None:
    items = value if isinstance(value, (tuple, list, frozenset)) else (value,)
    return tuple(items) if all(type(item) is int for item in items) else None


def covers(question: Question, point: Mapping[str, Any]) -> bool:
    """Whether the point gives just the question's names, and lies in its domain."""
    return (
        set(point) == {*question.names, *question.fixed}
        and all(repr(point[name]) == repr(value) for name, value in question.fixed.items())
        and not any(isinstance(point[name], frozenset) for name in question.names)  # no list
        and question.admits(point)
    )


def plans(blank: Question, points: Points) -> Iterator[Plan]:
    """`blank` gives the rules and settings. The points differ only in integers and their lists."""
    parameters = blank.rules.parameters
    sizes = {}
    for name in points[0]:
        columns = [_integers(point[name]) for point in points]
        is_set_of_moves = name in parameters and type(points[0][name]) is not int
        if None not in columns and not is_set_of_moves:
            sizes[name] = max((abs(item) for each in columns for item in each or ()), default=0)
    varying = {name for name in sizes if any(point[name] != points[0][name] for point in points)}
    own = {name for name in sizes if name not in parameters}
    large = {name for name, size in sizes.items() if size > _SMALL}
    choices = [
        (own | large, Effort.THOROUGH),
        (set(sizes), Effort.THOROUGH),
        (large | varying, Effort.QUICK),
        (own | {name for name in sizes if sizes[name] > _MODERATE}, Effort.PERIODS),
    ]
    tried = []
    for symbolic, effort in choices:
        if symbolic and symbolic not in tried:
            tried.append(symbolic)
            question = domain_around(blank, points, symbolic)
            if all(covers(question, point) for point in points):
                yield Plan(question, _with_lengths(question, points), effort)


def up_to_the_largest(blank: Question, points: Points) -> Question | None:
    """The question for one heap from the least of the points to the largest, all else fixed."""
    own = [n for n in points[0] if n not in blank.rules.parameters and type(points[0][n]) is int]
    if len(own) != 1:
        return None
    sizes = [point[own[0]] for point in points]
    if max(sizes) <= _MODERATE:
        return None  # a law without end says more, and evaluates the moves too
    span = Span(own[0], str(min(sizes)), str(max(sizes)))
    fixed = {name: value for name, value in points[0].items() if name != span.name}
    question = replace(blank, spans=(span,), fixed=fixed)
    return question if all(covers(question, point) for point in points) else None


def _with_lengths(question: Question, points: Points) -> Question:
    spans = []
    for span in question.spans:
        lengths = {len(point[span.name]) for point in points} if span.is_list else set()
        spans.append(replace(span, length=lengths.pop()) if len(lengths) == 1 else span)
    return question if tuple(spans) == question.spans else replace(question, spans=tuple(spans))


def domain_around(blank: Question, points: Points, symbolic: set[str]) -> Question:
    """Each symbolic name from the least value at which the rules make sense, without end."""
    order = sorted(points[0], key=lambda name: name not in blank.rules.parameters)
    names = [name for name in order if name in symbolic]
    fixed = {name: points[0][name] for name in order if name not in symbolic}
    probe = _Probe(replace(blank, fixed=fixed), {name: points[0][name] for name in names})
    least = {
        name: min((item for p in points for item in _integers(p[name]) or ()), default=1)
        for name in names
    }
    lows = {name: None if least[name] < 0 else str(probe.low(name, least[name])) for name in names}
    for first, second in permutations([n for n in names if n in blank.rules.parameters], 2):
        if points[0][first] <= points[0][second] and probe.is_idle({first: 5, second: 3}):
            lows[second] = first
            names.remove(second)
            names.insert(names.index(first) + 1, second)
            break
    spans = [Span(name, lows[name], None, type(points[0][name]) is not int) for name in names]
    return replace(blank, spans=tuple(spans), fixed=fixed)


class _Probe:
    """Plays tiny games near the corner of a domain."""

    def __init__(self, question: Question, example: Mapping[str, Any]) -> None:
        self._question = question
        self._example = example

    def low(self, name: str, least: int) -> int:
        """0 if play goes there and the rules allow it, else 1, or more where they fail at 1."""
        rules = self._question.rules
        wanted = 1
        if name in rules.position_names:
            place = rules.position_names.index(name)
            for position in self._reached({}) or ():
                wanted = min(wanted, *_integers(position[place]) or (1,))
        for low in range(max(0, min(wanted, least)), min(least, 3)):
            if self._reached({name: low}) is not None or self._reached({}) is None:
                return low
        return min(least, 3)

    def is_idle(self, values: Mapping[str, int]) -> bool:
        """Whether nobody can move with these parameters, though they can with others."""
        return self._reached(values) == [] and bool(self._reached({}))

    def _reached(self, values: Mapping[str, int]) -> list[tuple[Any, ...]] | None:
        """The positions after some moves from a few starts; None if the rules fail or go on."""
        tables = Tables(self._question)
        found = []
        try:
            for size in (4, 7):
                point = {}
                for name, example in self._example.items():
                    value = values.get(name, 3 if name in self._question.rules.parameters else size)
                    point[name] = value if type(example) is int else (value, 2)
                if tables.verdict(point, _PROBE_WORK) is not None:
                    starts = tables.start(point)
                    found += [p for p, _, _ in tables.search(point).reached() if p not in starts]
        except (BadInput, TooLarge):
            return None
        return found
