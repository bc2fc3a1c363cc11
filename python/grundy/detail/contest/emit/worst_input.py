"""Hunts for the input on which a submission needs the most time or memory."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice

from grundy.detail.contest.emit.large_inputs import LargeInputs
from grundy.detail.contest.formats import Case
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import MAX_BATCH_ITEMS
from grundy.detail.contest.space import weight

# A stage ends when its runs have cost this much, where a run at a judge's limit costs 1.
_STAGE_COST = 1.5
_STAGE_ITEMS = 1_000_000
_MIN_STEPS, _MAX_STEPS = 4, 60
_STEPS_IF_CHEAP = 16
_CHEAP = 0.02
_MAX_TESTS = 10**6
_MAX_SIBLINGS = 100_000


class WorstInput:
    """`measure` runs the program on an input of these tests, and returns the share of the judge's
    limits that it took. It raises if that is too much."""

    def __init__(
        self,
        problem: RulesProblem,
        inputs: LargeInputs,
        measure: Callable[[Sequence[Case]], float],
    ) -> None:
        self._problem = problem
        self._inputs = inputs
        self._measure = measure
        self._costs: dict[object, tuple[float, Case]] = {}

    def hunt(self, corners: Sequence[Case], others: Iterable[Case], varied: bool) -> None:
        """Every corner, `others`, structured lists, a climb, and then a full input of the worst.

        `varied` says that tests which differ may cost more than copies of one, as in a search.
        """
        for corner in corners:
            self._cost(corner)
        self._stage(others)
        if not self._costs:
            return
        longest = max((case for _, case in self._costs.values()), key=weight)
        self._stage(self._inputs.structured(longest))
        worst = self._worst()[1]
        if any(worst[name] != longest[name] for name in self._problem.space.numbers):
            self._stage(self._inputs.structured(worst))
        self._stage(self._climb())
        self._fill_input(varied)

    def _worst(self) -> tuple[float, Case]:
        return max(self._costs.values(), key=lambda pair: pair[0])

    def _cost(self, case: Case) -> float:
        """What a new run cost; 0 for a test that was run before."""
        key = tuple(sorted(case.items()))
        if key in self._costs:
            return 0
        self._costs[key] = self._measure([case]), case
        return self._costs[key][0]

    def _stage(self, cases: Iterable[Case]) -> None:
        cost, items = 0.0, 0
        for step, case in enumerate(cases, 1):
            cost += self._cost(case)
            items += weight(case)
            if step >= _MIN_STEPS and (cost > _STAGE_COST or items > _STAGE_ITEMS):
                return

    def _climb(self) -> Iterable[Case]:
        """Neighbours of the worst test so far, which each of them may replace."""
        steps = 0
        for _ in range(4 * _MAX_STEPS):
            cost, worst = self._worst()
            if steps >= (_STEPS_IF_CHEAP if cost < _CHEAP else _MAX_STEPS):
                return
            case = self._inputs.neighbour(worst)
            if case is not None and case != worst:
                steps += 1
                yield case

    def _fill_input(self, varied: bool) -> None:
        problem, worst = self._problem, self._worst()[1]
        count = min(problem.counts[1], _MAX_TESTS) if problem.counts_stated else 1
        if problem.space.sizes:
            count = min(count, MAX_BATCH_ITEMS // max(weight(worst), 1))
        if count <= 1:
            return
        self._measure([worst] * count)
        if varied:
            tries = range(min(count, _MAX_SIBLINGS))
            siblings = [case for _ in tries if (case := self._inputs.sibling(worst))]
            self._measure(list(islice(cycle([worst, *siblings]), count)))
