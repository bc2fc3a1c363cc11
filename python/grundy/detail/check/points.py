"""Chooses points at which to run some code: small, reachable, random, and astride its branches.

A point is a tuple, and each integer within it, at any depth of tuples, may be varied. To reach
the other side of a branch, the secant method moves one integer at a time until the difference that
the branch tests is 0, 1 or -1 (Korel, "Automated software test data generation", 1990).
"""

from __future__ import annotations

from contextlib import suppress
from math import isqrt
from time import process_time

from grundy.detail.check.dice import Dice
from grundy.detail.check.isolation import Reporter, run_apart
from grundy.detail.check.tracing import TooCostly, Trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    Point = tuple[Any, ...]
    Place = tuple[int, ...]

_RUN_COST = 25  # steps
_MAX_PLACES = 12
_MAX_TRIES = 10
_FAR_STEPS = 250_000
_MAX_ATTEMPTS = 6
# Where the time goes that no step accounts for, a run is charged by the clock, and then ended.
_SLOW_SECONDS, _MAX_SECONDS, _STEPS_A_SECOND = 0.01, 0.05, 200_000


def _places(value: Any) -> Iterator[Place]:
    if type(value) is int:
        yield ()
    elif type(value) is tuple:
        for index, item in enumerate(value):
            yield from ((index, *place) for place in _places(item))


def _at(value: Any, place: Place) -> Any:
    for index in place:
        value = value[index]
    return value


def _with(value: Any, place: Place, number: int) -> Any:
    if not place:
        return number
    index = place[0]
    return (*value[:index], _with(value[index], place[1:], number), *value[index + 1 :])


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class _Run:
    """`after` is None if the call ran out of steps."""

    def __init__(self, point: Point, after: Sequence[Point] | None, trace: Trace, cost: int):
        self.point = point
        self.after = after
        self.distances = trace.distances
        self.cost = cost
        self.sides = frozenset(trace.outcomes).union(
            (site, side)
            for site, seen in trace.distances.items()
            for side in (
                *seen.intersection((-1, 0, 1)),
                *(max(min(end, 2), -2) for end in (min(seen), max(seen))),
            )
        )

    def magnitude(self) -> int:
        return sum(abs(_at(self.point, place)) for place in _places(self.point))

    def miss(self, site: object, target: int) -> int | None:
        """By how much the difference at `site` came nearest to `target`, if it was reached."""
        seen = self.distances.get(site)
        return min((each - target for each in seen), key=abs) if seen else None


class PointSearch:
    """Calls `run`, which runs code that reports to `trace` and returns the points that follow, and
    passes the points worth checking to `keep`. Both take about `steps` steps of the trace.

    `run` is called in a copy of the process, so it may not leave anything for `keep`.
    """

    def __init__(
        self,
        run: Callable[[Point], Sequence[Point]],
        keep: Callable[[Point], None],
        trace: Trace,
        steps: int,
    ) -> None:
        self._run, self._keep, self._trace, self._steps = run, keep, trace, steps

    def search(self, seeds: Sequence[Point], numbers: Sequence[int]) -> None:
        """Varies `seeds`. `numbers` are those that the code mentions."""
        limits = _Limits()

        def attempt(reporter: Reporter) -> None:
            _Attempt(self._run, self._trace, self._steps, limits, reporter).search(seeds, numbers)

        kept: dict[Point, None] = {}
        for _ in range(_MAX_ATTEMPTS):
            messages = run_apart(attempt)
            kept.update((point, None) for event, point in messages if event == "keep")
            if not messages or messages[-1][0] != "run":
                break
            limits.avoid(messages[-1][1], seeds)
        for point in kept:
            self._keep(point)


class _Limits:
    """What earlier attempts have learnt from the points that ended them."""

    def __init__(self) -> None:
        self._points: set[Point] = set()
        self._ceilings: dict[Place, int] = {}

    def avoid(self, point: Point, seeds: Sequence[Point]) -> None:
        self._points.add(point)
        given = {place: abs(_at(seed, place)) for seed in seeds for place in _places(seed)}
        for place in _places(point):
            size, least = abs(_at(point, place)), max(given.get(place, 0), 8)
            if size > least:
                self._ceilings[place] = max(least, isqrt(size))

    def allow(self, point: Point) -> bool:
        return point not in self._points and all(
            abs(_at(point, place)) <= self._ceilings[place]
            for place in (_places(point) if self._ceilings else ())
            if place in self._ceilings
        )


class _Attempt:
    def __init__(
        self,
        run: Callable[[Point], Sequence[Point]],
        trace: Trace,
        steps: int,
        limits: _Limits,
        reporter: Reporter,
    ) -> None:
        self._call, self._trace, self._limits, self._reporter = run, trace, limits, reporter
        self._steps = steps
        self._steps_left = 0
        self._dice = Dice()
        self._runs: dict[Point, _Run] = {}
        self._bases: list[Point] = []
        self._reaching: dict[object, list[_Run]] = {}
        self._sides: set[tuple[object, int]] = set()
        self._kept_sides: set[tuple[object, int]] = set()
        self._paths: set[frozenset[tuple[object, int]]] = set()

    def search(self, seeds: Sequence[Point], numbers: Sequence[int]) -> None:
        self._bases += seeds
        self._share(0.2)
        for point in self._small(seeds):
            self._run(point, always_kept=True)
        self._share(0.1)
        for point in seeds:
            self._run(point)
        self._share(0.15)
        self._walk()
        self._share(0.15)
        self._try_random(numbers)
        self._share(1)
        self._cross_branches()
        self._finish_costly_runs()
        self._report("end", ())

    def _share(self, fraction: float) -> None:
        self._steps_left = int(self._steps * fraction)

    def _run(self, point: Point, always_kept: bool = False) -> _Run:
        if point not in self._runs:
            run = self._runs[point] = self._traced(point, self._steps // 16)
            self._steps_left -= run.cost
            for site in run.distances:
                self._reaching.setdefault(site, []).append(run)
            self._sides |= run.sides
            self._consider(run, always_kept)
        return self._runs[point]

    def _consider(self, run: _Run, always_kept: bool) -> None:
        if run.after is None:
            return
        if always_kept or run.sides not in self._paths:
            self._report("keep", run.point)
        if not run.sides <= self._kept_sides:
            self._bases.append(run.point)
        self._kept_sides |= run.sides
        self._paths.add(run.sides)

    def _finish_costly_runs(self) -> None:
        """A branch that only large points take is worth listing many moves for."""
        steps_left = _FAR_STEPS
        cut_short = [run for run in self._runs.values() if run.after is None]
        for run in sorted(cut_short, key=_Run.magnitude):
            kept = {(site, _sign(side)) for site, side in self._kept_sides}
            taken = {(site, _sign(side)) for site, side in run.sides}
            if steps_left > 0 and not taken <= kept:
                longer = self._traced(run.point, steps_left)
                steps_left -= longer.cost
                self._consider(longer, always_kept=False)

    def _report(self, event: str, point: Point) -> None:
        with suppress(ValueError):  # it holds an object of the rules' own
            self._reporter.send((event, point))

    def _traced(self, point: Point, steps: int) -> _Run:
        self._trace.begin(steps)
        if not self._limits.allow(point):
            return _Run(point, None, self._trace, _RUN_COST)
        after, began = None, process_time()
        self._report("run", point)
        self._reporter.allow(_MAX_SECONDS + steps / _STEPS_A_SECOND)
        with suppress(TooCostly):
            after = self._call(point)
        self._reporter.allow(0)
        spent, seconds = steps - self._trace.steps_left, process_time() - began
        if spent > 2 * steps:  # a huge range is charged before it is read
            spent = 0
        if seconds > _SLOW_SECONDS:
            spent = max(spent, int(seconds * _STEPS_A_SECOND))
        return _Run(point, after, self._trace, _RUN_COST + spent)

    def _small(self, seeds: Sequence[Point]) -> Iterator[Point]:
        for turn in range(64):
            point = seeds[turn % len(seeds)]
            places = list(_places(point))
            if self._steps_left <= 0 or not places:
                return
            rank = turn // len(seeds)
            for place in places[: 4 * _MAX_PLACES]:
                alone = len(places) == 1 or rank < 2
                point = _with(point, place, rank if alone else self._dice.below(3 + rank // 5))
            yield point

    def _walk(self) -> None:
        """Reaches the other forms that points may take."""
        for turn in range(24):
            point = self._bases[turn % len(self._bases)]
            for _ in range(48):
                after = self._run(point).after if self._steps_left > 0 else None
                if not after:
                    break
                point = self._dice.choice(after)

    def _try_random(self, numbers: Sequence[int]) -> None:
        dice = self._dice
        ceiling = 1 << 62  # lowered where large points have too many moves
        for _ in range(80):
            point = dice.choice(self._bases)
            places = list(_places(point))
            if self._steps_left <= 0 or not places:
                return
            for _ in range(min(len(places), 1 + dice.below(3))):
                place, kind = dice.choice(places), dice.below(4)
                if kind == 0 and numbers:
                    number = dice.choice(numbers) + dice.below(3) - 1
                elif kind == 1:
                    number = dice.below(abs(_at(point, place)) + 1)
                else:
                    number = dice.below(1 << dice.choice((4, 5, 6, 7, 8, 10, 14, 20, 30, 60)))
                point = _with(point, place, number % ceiling)
            run = self._run(point, always_kept=True)
            if run.after is None:
                ceiling = max(32, min(ceiling, isqrt(run.magnitude()) * 4))

    def _cross_branches(self) -> None:
        tried: set[tuple[object, int]] = set()
        while True:
            goals = [(site, target) for site in self._reaching for target in (0, 1, -1)]
            goals = [goal for goal in goals if goal not in self._sides and goal not in tried]
            if not goals:
                return
            site, target = goal = min(goals, key=self._urgency)
            floor = -3 * self._steps if self._urgency(goal) <= 1 else 0
            if self._steps_left <= floor:
                return
            tried.add(goal)
            runs = self._reaching[site]
            nearest = min(runs, key=lambda run: (abs(run.miss(site, target) or 0), run.cost))
            for base in dict.fromkeys((nearest, min(runs, key=lambda run: run.cost))):
                for place in list(_places(base.point))[:_MAX_PLACES]:
                    if goal not in self._sides and self._steps_left > floor:
                        self._approach(base, place, site, target)

    def _urgency(self, goal: tuple[object, int]) -> int:
        """Least for a branch that has never been taken; the rest only sharpen a boundary."""
        site, target = goal
        if target == 0 and site in self._trace.equalities:
            return 0
        ways = ((-2, -1), (0,), (1, 2))
        return sum(any((site, side) in self._sides for side in way) for way in ways)

    def _approach(
        self, base: _Run, place: Place, site: object, target: int, repairing: bool = False
    ) -> _Run | None:
        """Moves one integer until the difference at `site` is `target`."""
        before, miss_before = _at(base.point, place), base.miss(site, target) or 0
        step = 1
        for _ in range(_MAX_TRIES):
            run = self._run(_with(base.point, place, before + step))
            if site not in run.distances and not repairing:
                run = self._repaired(run, base, place, site)
            number, miss = _at(run.point, place), run.miss(site, target)
            if miss is None and abs(step) == 1:
                step = -2
            elif miss is None:
                return None
            elif miss == 0:
                for offset in () if repairing else (-2, -1, 1, 2, 3, 5):
                    self._run(_with(run.point, place, number + offset))
                return run
            elif miss == miss_before:  # flat, as after a division
                if abs(step) > 1 << 20:
                    return None
                step *= 16
            else:
                step = -miss * (number - before) // (miss - miss_before) or 1
                before, miss_before = number, miss
        return None

    def _repaired(self, run: _Run, base: _Run, moved: Place, site: object) -> _Run:
        """`run` stopped at a condition before `site`, which `base` passed. This gets past it too, if
        a neighbour does or another integer can make up for the one that has moved."""
        changed = [
            other
            for other, seen in run.distances.items()
            if other in base.distances and seen != base.distances[other]
        ]
        for place in list(_places(run.point))[:4] if changed else ():
            if place != moved:
                target = base.miss(changed[-1], 0) or 0
                found = self._approach(run, place, changed[-1], target, repairing=True)
                if found and site in found.distances:
                    return found
        for offset in range(1, 4):
            near = self._run(_with(run.point, moved, _at(run.point, moved) + offset))
            if site in near.distances:
                return near
        return run
