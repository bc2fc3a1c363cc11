"""Grundy values that stay level over long stretches, found for a bounded heap by one sweep.

Interval arithmetic bounds the options of a whole stretch of heaps at once. Where the values that
are surely options have the same mex as those that may be, every heap of the stretch has it.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from .. import roots
from ..automata import layout
from ..automata.advice import Parts, as_source
from ..automata.domain import Domain
from ..automata.formulas import Translator
from ..automata.numeration import BINARY
from ..guarded import Obligation, Unsupported
from ..law import Law
from ..lower import Program
from ..question import Question
from ..tables import Tables
from ..terms import evaluate
from .enclosure import Range, Undefined, enclose
from .galloping import last_true
from .heap import Heap, one_heap

_MAX_STRETCHES = 3000
_MAX_STEPS = 400


@dataclass
class Steps:
    """Heaps from `starts[i]` up to the next start have `values[i]`."""

    starts: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)

    def among(self, low: int, high: int) -> list[int]:
        """The values of the heaps low..high, which must be known unless there are none."""
        if low > high:
            return []
        return self.values[bisect_right(self.starts, low) - 1 : bisect_right(self.starts, high)]


def find(question: Question, tables: Tables) -> Law:
    """Raises Unsupported unless there is one bounded heap, whose values take few steps."""
    span, *others = question.spans
    if others or span.is_list or span.name in question.rules.parameters:
        raise Unsupported("more than the heap varies")
    low, high = span.ends(question.fixed)
    if low is None or high is None or not 0 <= low <= high:
        raise Unsupported("the heap is not bounded")
    game, rounded = roots.without_roots(tables.search({}).game, span.name)
    if rounded and high > roots.LARGEST:
        raise Unsupported("floating-point roots are not trusted so far")
    heap = one_heap(Program(game, rounded), Domain(question, Translator(BINARY)))
    sweep = _Sweep(heap, rounded)
    for base in sorted({0, min(low, 1), low}):
        question.check_deadline()
        steps = sweep.run(base, high)
        if steps is not None:
            return _law(StepAdviser(heap, rounded, steps), low, high)
    raise Unsupported("the values are no short step function")


class _Sweep:
    def __init__(self, heap: Heap, rounded: roots.Roots) -> None:
        self._heap = heap
        self._rounded = rounded

    def run(self, base: int, high: int) -> Steps | None:
        steps, first = Steps(), base
        for _ in range(_MAX_STRETCHES):
            stretch = self._stretch(steps, base, first, high)
            if stretch is None or len(steps.starts) > _MAX_STEPS:
                return None
            if steps.values[-1:] != [stretch[0]]:
                steps.starts.append(first)
                steps.values.append(stretch[0])
            first = stretch[1] + 1
            if first > high:
                return steps
        return None

    def _stretch(self, steps: Steps, base: int, first: int, high: int) -> tuple[int, int] | None:
        """The value of `first`, and the end of a stretch that is proved to share it."""
        value = self._value(steps, base, first, first)
        if value is None:
            return None
        return value, last_true(
            lambda last: self._value(steps, base, first, last) == value, first, high
        )

    def _value(self, steps: Steps, base: int, first: int, last: int) -> int | None:
        """The value of all of first..last, if their options surely lie in base..first - 1."""
        ranges = {name: (root(first), root(last)) for name, root in self._rounded.items()}
        ranges[self._heap.name] = first, last
        sure: set[int] = set()
        possible: set[int] = set()
        try:
            if not all(_is_met(obligation, ranges) for obligation in self._heap.obligations):
                return None
            for guard, low, high in self._heap.options:
                always, sometimes = enclose(guard, ranges)
                if not sometimes:
                    continue
                lows, highs = enclose(low, ranges), enclose(high, ranges)
                if lows[0] <= highs[1] and not (base <= lows[0] and highs[1] < first):
                    return None
                reached = steps.among(lows[0], highs[1])
                possible.update(reached)
                if always and low == high and len(set(reached)) == 1:
                    sure.update(reached)
                elif always:
                    sure.update(steps.among(lows[1], highs[0]))
        except Undefined:
            return None
        mex = next(value for value in count() if value not in sure)
        return None if mex in possible else mex


def _is_met(obligation: Obligation, ranges: Mapping[str, Range]) -> bool:
    if not enclose(obligation.scope.guard, ranges)[1]:
        return True
    for loop in obligation.scope.loops:
        low, high = enclose(loop.low, ranges)[0], enclose(loop.high, ranges)[1]
        ranges = {**ranges, loop.name: (low, high)}
        if low > high or not enclose(loop.guard, ranges)[1]:
            return True
    return enclose(obligation.holds, ranges)[0] == 1


@dataclass(frozen=True)
class StepAdviser:
    """Finds the first option of a value among the steps."""

    heap: Heap
    rounded: roots.Roots
    steps: Steps

    def __call__(
        self, position: tuple[Any, ...], player: int, value: int, parameters: Mapping[str, Any]
    ) -> Parts | None:
        size = position[self.heap.place]
        point = {self.heap.name: size, **{name: root(size) for name, root in self.rounded.items()}}
        for guard, low, high in self.heap.options:
            if evaluate(guard, point):
                first, last = evaluate(low, point), evaluate(high, point)
                for left in (first, *self.steps.starts):
                    if first <= left <= last and self.steps.among(left, left) == [value]:
                        return self.heap.leaving(position, left)
        return None


def _law(adviser: StepAdviser, low: int, high: int) -> Law:
    n, steps = adviser.heap.name, adviser.steps
    shown = list(zip(steps.starts, steps.values))[bisect_right(steps.starts, low) - 1 :]
    table, first, value = (layout.unused(name, [n]) for name in ("steps", "first", "value"))
    body = [
        *layout.listing(f"{table} = ", [str(step) for step in shown], after="  # (from, value)"),
        f"return [{value} for {first}, {value} in {table} if {first} <= {n}][-1]",
    ]
    account = (
        f"The options of {n} are intervals below it. Interval arithmetic gives their mex for a whole "
        f"stretch of heaps at once, and the stretches cover {n} up to {high}. The proof rests on "
        "the moves as read from the rules file"
        + ", and on floating-point roots never falling as their argument grows"
        * bool(adviser.rounded)
    )
    return Law(
        layout.claim("grundy", (n,), body),
        "proved",
        account + ".",
        move_to=as_source(adviser, "grundy"),
    )
