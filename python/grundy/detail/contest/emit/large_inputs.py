"""Valid tests at the limits of the ranges, of the shapes that programs tend to find hard."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import prod
from random import Random
from typing import Any, NamedTuple

from grundy.detail.contest.formats import Case
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.space import (
    LENGTH_OF_A_WORD,
    MAX_ITEMS,
    Pick,
    item_of,
    origin,
    uniform,
    weight,
)
from grundy.detail.rules.domain import Span

_GROWING_SECONDS = 4.0
_SCRAMBLING_SECONDS = 0.5
_MAX_MISSES = 300
_MAX_GROWN_CORNERS = 8
_DIAGONAL_STEPS = 24


class _Cell(NamedTuple):
    """An item of a list or a table, whose value is wanted: one of 0..top."""

    place: int
    cells: int
    row: int
    column: int
    top: int
    rng: Random


# Values are taken modulo top + 1.
_PATTERNS: list[Callable[[_Cell], int]] = [
    lambda cell: uniform(cell.rng, 0, cell.top),
    lambda cell: cell.place * cell.top // max(cell.cells - 1, 1),  # ascending
    lambda cell: cell.row + cell.column,  # consecutive, a path, or intervals end to end
    lambda cell: -1 - cell.place,  # descending
    lambda cell: -((cell.row + cell.column) % 2),  # least and greatest in turn
    lambda cell: cell.place,
    lambda cell: cell.column * (cell.row + 1),  # a star
    lambda cell: -1 - cell.row if cell.column else cell.row,  # nested intervals
    lambda cell: cell.row if cell.column else cell.row // 2,  # a binary tree
    lambda cell: cell.rng.randrange(3),
    lambda cell: cell.top // 2,
    lambda cell: 1 << cell.place % (cell.top.bit_length() or 1),
    lambda cell: uniform(cell.rng, 0, cell.top) if cell.rng.random() < 0.1 else 0,
]


def _sorted_rows(value: Any) -> Any:
    if isinstance(value, str):
        return "".join(sorted(value))
    if value and isinstance(value[0], (tuple, str)):
        return tuple(map(_sorted_rows, value))
    return tuple(sorted(value))


def _overlaid(old: Any, new: Any) -> Any:
    """`new`, with the items of `old` in the places that both have."""
    if isinstance(new, int):
        return old
    if isinstance(new, str) or not new or isinstance(new[0], int):
        return old[: len(new)] + new[len(old) :]
    return (*map(_overlaid, old, new), *new[len(old) :])


def _magnitude(value: Any) -> int:
    if isinstance(value, tuple):
        return max(map(_magnitude, value), default=0)
    return abs(value) if isinstance(value, int) else 0


class LargeInputs:
    """`known` are valid tests, from which large ones grow where `valid` rejects the corners."""

    def __init__(
        self, problem: RulesProblem, known: Sequence[Case], valid: Callable[[Case], bool]
    ) -> None:
        self._problem = problem
        self._space = space = problem.space
        self._known = known
        self._valid = valid
        self._rng = Random(0)
        self._picker_scale = space.widest() if problem.enumerable else None
        self._growing_seconds = 0.0
        without_lists = space.corners(dict.fromkeys(space.lists, ()))
        self._corners = self._distinct(map(self._numbers, without_lists))

    def corners(self) -> Iterator[Case]:
        """Each corner of the ranges, or else a valid test as near to it as was found."""
        if not self._problem.enumerable:
            yield from self._sampled()
            return
        grown = 0
        for numbers in self._corners:
            ends = self._space.corners(numbers) if self._fits(numbers) else ()
            cases = list(filter(self._valid, self._distinct(ends)))
            cases = cases or list(filter(None, [next(self._structured(numbers), None)]))
            if not cases and grown < _MAX_GROWN_CORNERS and self._known:
                grown += 1
                cases = [self._grown(numbers)]
            yield from cases

    def structured(self, like: Case) -> Iterator[Case]:
        """Tests with the numbers and lengths of the valid test `like`, and lists of each pattern."""
        if self._problem.enumerable and self._space.lists:
            if "valid" in self._problem.rules.functions:
                yield self._scrambled(like)
            yield from self._structured(self._numbers(like))

    def neighbour(self, case: Case) -> Case | None:
        """A valid test that differs in one name, by a little or by a lot; None if this try fails."""
        space, rng = self._space, self._rng
        sampled = self._problem.statement.sampled
        names = [name for name in (*space.numbers, *space.lists) if name not in sampled]
        if not names or (sampled and rng.random() < 0.5):
            return next(self._sampled(), None)
        name = rng.choice(names)
        if name in space.numbers:
            low, high = space.ends(space.numbers[name], case)
            value, step = case[name], self._step(high - low + 1)
            value = rng.choice((low + step - 1, high - step + 1, value + step, value - step))
            return self._accepted(self._resized({**case, name: min(max(value, low), high)}, case))
        other = space.build(self._pick(case, rng.choice(_PATTERNS)), self._numbers(case))
        if other is None or not case[name]:
            return None
        return self._accepted({**case, name: self._spliced(case[name], other[name])})

    def sibling(self, case: Case) -> Case | None:
        """A test of about the same size that can share an input with `case`, and little else."""
        space, rng = self._space, self._rng
        kept = (*self._problem.format.shared, *self._problem.statement.sampled, *space.lengths)

        def pick(name: str, low: int, high: int) -> int:
            if name in space.lists or name == LENGTH_OF_A_WORD:
                return uniform(rng, low, high)
            value = min(max(case[name], low), high)
            reach = abs(value - origin(low, high)) // 8
            return uniform(rng, max(low, value - reach), min(high, value + reach))

        other = space.build(pick, {name: case[name] for name in kept if name in case})
        return other if other is not None and self._valid(other) else None

    def shortfall(self, cases: Sequence[Case]) -> str | None:
        """Names a range whose upper part none of these tests reaches, if there is one."""
        space = self._space
        for name, field in space.fields.items():
            item = item_of(field)
            if not isinstance(item, Span) or not self._corners:
                continue
            if name in space.lists and not self._problem.enumerable:
                continue
            top = max(abs(end) for corner in self._corners for end in space.ends(item, corner))
            wanted = top - top // 10 - 1 if name in space.lengths else top // 2 - top // 20 - 1
            if not any(_magnitude(case[name]) >= wanted for case in cases):
                reached = max((_magnitude(case[name]) for case in cases), default=0)
                return f"{name} may reach {top:,}, but no valid test was found past {reached:,}"
        return None

    def _numbers(self, case: Case) -> Case:
        return {name: value for name, value in case.items() if name not in self._space.lists}

    @staticmethod
    def _distinct(cases: Iterable[Case]) -> list[Case]:
        return list({tuple(sorted(case.items())): case for case in cases}.values())

    def _lengths(self, name: str, numbers: Case) -> list[int]:
        return [size.end.at(numbers) for size in self._space.sizes.get(name, ())]

    def _fits(self, numbers: Case) -> bool:
        return all(prod(self._lengths(name, numbers)) <= MAX_ITEMS for name in self._space.lists)

    def _step(self, gap: int) -> int:
        """One of 1..gap: uniform half of the time, and otherwise of any magnitude."""
        step = uniform(self._rng, 1, gap)
        if self._rng.random() < 0.5:
            step >>= self._rng.randrange(gap.bit_length())
        return step or 1

    def _spliced(self, old: Any, new: Any, single: bool = False) -> Any:
        """`old` with a run of its items, or of one row's, taken from `new`; or a `single` item."""
        if not old or len(old) != len(new):
            return new
        begin = self._rng.randrange(len(old))
        is_table = isinstance(old, tuple) and not isinstance(old[begin], int)
        if is_table and (single or self._rng.random() < 0.5):
            return (*old[:begin], self._spliced(old[begin], new[begin], single), *old[begin + 1 :])
        end = begin + (1 if single else self._step(len(old) - begin))
        return old[:begin] + new[begin:end] + old[end:]

    def _scrambled(self, case: Case) -> Case:
        """`case` with as many random items as `valid` lets in, one at a time."""
        space, deadline = self._space, time.process_time() + _SCRAMBLING_SECONDS
        noise = space.build(self._pick(case, _PATTERNS[0]), self._numbers(case))
        for _ in range(min(2 * weight(case), 3 * _MAX_MISSES)):
            if noise is None or time.process_time() > deadline:
                break
            name = self._rng.choice(list(space.lists))
            changed = {**case, name: self._spliced(case[name], noise[name], single=True)}
            case = changed if self._valid(changed) else case
        return case

    def _accepted(self, case: Case | None) -> Case | None:
        return case if case is not None and self._space.admits(case) and self._valid(case) else None

    def _pick(self, numbers: Case, pattern: Callable[[_Cell], int]) -> Pick:
        shapes = {name: self._lengths(name, numbers) for name in self._space.lists}
        cells = {name: prod(lengths) for name, lengths in shapes.items()}
        widths = {name: max(prod(lengths[1:]), 1) for name, lengths in shapes.items()}
        places: Counter[str] = Counter()

        def pick(name: str, low: int, high: int) -> int:
            if name == LENGTH_OF_A_WORD:
                return high
            place = places[name]
            places[name] += 1
            row, column = divmod(place, widths[name])
            cell = _Cell(place, cells[name], row, column, high - low, self._rng)
            return low + pattern(cell) % (high - low + 1)

        return pick

    def _structured(self, numbers: Case) -> Iterator[Case]:
        space = self._space
        for pattern in _PATTERNS if space.lists and self._fits(numbers) else ():
            case = space.build(self._pick(numbers, pattern), numbers)
            if case is not None and not self._valid(case):
                case = self._accepted({**case, **{n: _sorted_rows(case[n]) for n in space.lists}})
            if case is not None:
                yield case

    def _resized(self, case: Case, old: Case) -> Case | None:
        """The numbers of `case`, with the lists of `old` cut, or lengthened at random."""
        space, numbers = self._space, self._numbers(case)
        changed = [n for n in space.lists if self._lengths(n, case) != self._lengths(n, old)]
        if not changed:
            return case
        if self._picker_scale is None or not self._fits(numbers):
            return None
        new = space.build(space.picker(self._rng, self._picker_scale), numbers)
        return new and {**case, **{name: _overlaid(old[name], new[name]) for name in changed}}

    def _grown(self, goal: Case) -> Case:
        """From a known test towards `goal`: all numbers at once, and then one at a time."""
        began = time.process_time()
        deadline = began + (_GROWING_SECONDS - self._growing_seconds) / 2
        names = list(self._space.numbers)
        first = case = max(self._known, key=weight)
        for step in range(_DIAGONAL_STEPS - 1, 0, -1):
            share = step / _DIAGONAL_STEPS
            gaps = {name: goal[name] - first[name] for name in names}
            moved = {
                name: first[name] + round(abs(gap) ** share) * ((gap > 0) - (gap < 0))
                for name, gap in gaps.items()
            }
            if nearer := self._accepted(self._resized({**first, **moved}, first)):
                case = nearer
            if nearer or time.process_time() > deadline:
                break
        misses = 0
        while misses < _MAX_MISSES and time.process_time() < deadline:
            apart = [name for name in names if case[name] != goal[name]]
            if not apart:
                break
            name = self._rng.choice(apart)
            gap = goal[name] - case[name]
            value = case[name] + self._step(abs(gap)) * (1 if gap > 0 else -1)
            nearer = self._accepted(self._resized({**case, name: value}, case))
            case, misses = (nearer, 0) if nearer else (case, misses + 1)
        self._growing_seconds += time.process_time() - began
        return case

    def _sampled(self) -> Iterator[Case]:
        """The corners around the largest values that the rules' `sample` gives."""
        largest = self._problem.widest().length
        for size in (largest, largest, largest - 1, largest - 2, largest // 2, largest // 4):
            given = self._problem.statement.sample(self._rng, max(size, 1))
            yield from filter(self._accepted, self._distinct(self._space.corners(given)))
