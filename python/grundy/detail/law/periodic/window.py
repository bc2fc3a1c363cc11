"""Tabulates until the values repeat for as long as the periodicity theorem asks.

With one part a move this is the repeated window of bounded reach; with more, it is the theorem of
Guy and Smith. The repeating table then obeys the game's recurrence everywhere, and as play ends,
the recurrence has no other solution.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping

from ..automata.proof_context import Node
from ..automata.search import OutOfWork, Search
from .pattern import Axis, Pattern, repeating_tails
from .reach import Reach

MAX_WORK = 6_000_000
MAX_WORK_ON_GRIDS = 800_000  # tables in several variables seldom repeat
_FIRST_LENGTH = 4


def repeating_values(
    search: Search, reaches: Mapping[str, Reach], check_deadline: Callable[[], None]
) -> dict[Node, Pattern] | None:
    """The true values of every node, or None if the search runs out first."""
    ends = {
        name: max(_FIRST_LENGTH, reach.settled_from(reach.threshold, reach.step) + reach.step)
        for name, reach in reaches.items()
    }
    try:
        while True:
            check_deadline()
            rows = tabulate(search, ends)
            found = {name: _settled(rows[name], reaches[name]) for name in ends}
            tails = {name: tail for name, tail in found.items() if tail}
            if len(tails) == len(ends):
                patterns = patterns_of(search, tails)
                if _explains(search, patterns):
                    return patterns
                tails.clear()
            ends = {n: end if n in tails else end + end // 2 for n, end in ends.items()}
    except OutOfWork:
        return None


def tabulate(search: Search, ends: Mapping[str, int]) -> dict[str, list[tuple[int, ...]]]:
    """For each unbounded variable and each number below its end, all the values there."""
    context = search.context
    boxes = {
        node: [
            range(low, ends[name] if high is None else high + 1)
            for name, (low, high) in context.region[node.form].items()
        ]
        for node in context.nodes
    }
    search.expect(boxes.values())
    rows: dict[str, list[list[int]]] = {name: [[] for _ in range(ends[name])] for name in ends}
    for node, box in boxes.items():
        places = [(rows[name], context.variables(node.form).index(name)) for name in ends]
        for point in itertools.product(*box):
            value = search.value(search.key(node, point))
            for row, place in places:
                row[point[place]].append(value)
    return {name: [tuple(values) for values in row] for name, row in rows.items()}


def patterns_of(
    search: Search, tails: Mapping[str, tuple[int, int]], saltus: int = 0
) -> dict[Node, Pattern]:
    """The searched values, made to repeat by each unbounded variable's (start, period)."""

    def pattern(node: Node) -> Pattern:
        axes = [
            Axis(low, *(tails[name] if high is None else (high + 1, 0)))
            for name, (low, high) in search.context.region[node.form].items()
        ]
        return Pattern.of(axes, lambda point: search.value(search.key(node, point)), saltus)

    return {node: pattern(node) for node in search.context.nodes}


def _settled(rows: list[tuple[int, ...]], reach: Reach) -> tuple[int, int] | None:
    for start, period in repeating_tails(rows):
        start = max(start, reach.threshold)
        if period % reach.step == 0 and reach.settled_from(start, period) + period <= len(rows):
            return start, period
    return None


def _explains(search: Search, patterns: Mapping[Node, Pattern]) -> bool:
    """Whether every searched value, even beyond the table where moves lead there, is repeated."""
    by_index = [patterns[node] for node in search.context.nodes]
    return all(by_index[key[0]].value(key[1:]) == value for key, value in search.values.items())
