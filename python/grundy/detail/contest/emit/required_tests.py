"""The tests that each candidate for a submission must pass."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import cycle, islice

from grundy.detail.contest.choosing import Chooser
from grundy.detail.contest.emit.branch_inputs import branch_inputs, near_numbers
from grundy.detail.contest.emit.large_inputs import LargeInputs
from grundy.detail.contest.emit.move_check import Reading, readings
from grundy.detail.contest.formats import Case
from grundy.detail.contest.opening import no_test
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Test
from grundy.detail.contest.space import weight

_LAW_SECONDS_IF_SMALL = 5.0
_CHECK_WORK = 600_000


class RequiredTests:
    """Finds the problem's law, if it has one, once the tests that must not rest on it are answered.

    searched: small, random and branch tests, answered by a search of CPython's moves.
    unsolved: the branch tests that are too large for that.
    largest:  tests at the limits, answered by the law or the fastest search.
    inputs:   all the tests with answers, in groups that one input can hold.
    limits:   the largest corner of the ranges, valid or not.
    corners:  valid tests at or near each corner, without answers.
    untested: names a range whose large values are in no valid test that was found.
    """

    def __init__(self, problem: RulesProblem, samples: list[list[Test]], in_python: bool) -> None:
        self._problem = problem
        problem.stops_early = False  # tests must suit a submission that visits every position
        self._chooser = chooser = Chooser(problem, 0)
        self._share = (30 if in_python else 150) if problem.counts[1] == 1 else 1500
        with self._without_law():
            self.searched = self._within_work(chooser.small(self._share, self._share), self._share)
            self.searched += self._within_work(chooser.random(), self._share)
            if not self.searched:
                raise no_test(problem)
            cases = [test.case for test in self.searched]
            self._seeds = [cases[place * (len(cases) - 1) // 3] for place in (1, 2, 3)]
            self._at_branches = [] if chooser.complete else branch_inputs(problem, self._seeds)
            self.unsolved = self._add_branch_tests(cases)
        self.inputs = [*samples, *self._batched(self.searched)]
        corner = next(problem.space.corners(), None) if problem.enumerable else None
        self.limits = corner or max(cases, key=weight)
        if not problem.valid(self.limits) or problem.searched(self.limits) is not None:
            problem.reach_further(self.limits, _LAW_SECONDS_IF_SMALL)
        problem.reach_further(self.limits)
        self.largest = list(islice(chooser.largest(), 2))
        if not chooser.cut_short:
            self._add_large_inputs()
        self.large_inputs = LargeInputs(problem, cases, problem.valid)

    @property
    def is_too_large(self) -> bool:
        """Whether some test at the limits has no answer."""
        return self._chooser.cut_short

    @cached_property
    def corners(self) -> list[Case]:
        return list(self.large_inputs.corners())

    @cached_property
    def untested(self) -> str | None:
        problem = self._problem
        if self._chooser.complete or not (
            "valid" in problem.rules.functions or problem.statement.sampled
        ):
            return None
        cases = [*self.corners, *(test.case for test in (*self.largest, *self.searched))]
        if self.corners:
            cases += islice(self.large_inputs.structured(self.corners[0]), 2)
        return self.large_inputs.shortfall(cases)

    @cached_property
    def readings(self) -> list[Reading]:
        """CPython's moves at the limits, and on both sides of each branch."""
        large = [*(test.case for test in self.largest[:2]), *self.corners[:2]]
        branches = sorted(self._at_branches, key=lambda case: case not in self.unsolved)
        return readings(self._problem, [self._seeds[-1], *large, *branches])

    @contextmanager
    def _without_law(self) -> Iterator[None]:
        problem = self._problem
        law, problem.law, problem.by_formula = problem.law, None, False
        yield
        problem.law, problem.by_formula = law, law is not None

    def _add_branch_tests(self, known: list[Case]) -> list[Case]:
        """Returns those that are out of reach."""
        problem, unsolved = self._problem, []
        max_work = problem.work + _CHECK_WORK
        for case in self._at_branches:
            if case not in known:
                answer = problem.answer(case) if problem.work < max_work else None
                if answer is None:
                    unsolved.append(case)
                else:
                    self.searched.append(Test(case, answer))
        return unsolved

    def _add_large_inputs(self) -> None:
        """Each of the largest tests alone, and then as many in one input as the judge may give."""
        problem, chooser = self._problem, self._chooser
        law = problem.law
        self.largest += self._within_work(chooser.corners(), 64 if law else 4)
        self.largest += self._within_work(chooser.largest(), 40 if law else 2)
        self.inputs += self._batched(self.largest) if law else [[test] for test in self.largest]
        if law is not None:
            numbers = map(int, re.findall(r"\b\d+\b", law.source))
            near = [*self.unsolved, *near_numbers(problem, self._seeds, numbers)]
            tests = self._within_work(filter(None, map(problem.solved, near)), len(near))
            tests += self._within_work(chooser.random(large=True), self._share)
            self.inputs += self._batched(tests)
        if problem.counts_stated and self.largest:
            many = list(islice(cycle(self.largest), min(problem.counts[1], 10**6)))
            self.inputs += islice(problem.batches(many, problem.counts[1]), 1)

    def _within_work(self, tests: Iterable[Test], max_tests: int) -> list[Test]:
        taken: list[Test] = []
        work = self._problem.work + _CHECK_WORK
        for test in islice(tests, max_tests):
            taken.append(test)
            work -= 3 * weight(test.case)
            if self._problem.work > work:
                break
        return taken

    def _batched(self, tests: list[Test]) -> list[list[Test]]:
        problem = self._problem
        size = problem.counts[1] if problem.counts_stated or problem.law else 100
        return list(problem.batches(tests, min(size, problem.counts[1])))
