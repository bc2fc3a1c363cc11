"""Runs a program on ever larger tests, until it fails or the tests or the time run out."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from grundy.detail.contest.choosing import Chooser
from grundy.detail.contest.problem import DEFAULT_BATCH, Test
from grundy.detail.contest.programs import Failure, Trial
from grundy.detail.contest.shrinking import Shrinker
from grundy.detail.contest.space import weight

BATCHED_TESTS = 30_000
SINGLE_TESTS = 4000
_BEFORE_THE_LIMITS = 1800  # random tests that need not wait for a law
_AT_THE_LIMITS = 60
_SHRINK_SECONDS = 15.0
_MAX_ITEMS_AT_LIMITS = 700_000


class Hunt:
    """`counts` says how many tests of each sort have passed: "small", "random" and "largest"."""

    def __init__(self, trial: Trial, seed: int, batch: int | None = None) -> None:
        self.chooser = Chooser(trial.problem, seed)
        self.counts = {"small": 0, "random": 0, "largest": 0}
        self._trial = trial
        self._batch = min(batch or DEFAULT_BATCH, trial.problem.counts[1])
        self._step = 1

    @property
    def tests(self) -> int:
        return sum(self.counts.values())

    def run(self, tests: int | None, seconds: float, deadline: float = math.inf) -> Failure | None:
        """The first failure, shrunk. Each sort of test gets a share of `tests` and of `seconds`."""
        failure = self._first_failure(
            tests or (BATCHED_TESTS if self._batch > 1 else SINGLE_TESTS), seconds
        )
        if failure is None:
            return None
        return Shrinker(
            self._trial, failure, min(_SHRINK_SECONDS, (deadline - time.monotonic()) / 2)
        ).shrunk()

    def _first_failure(self, most: int, seconds: float) -> Failure | None:
        chooser, problem = self.chooser, self._trial.problem
        small = chooser.small(most // 3 + 1, most)
        failure = self._stage("small", small, most, seconds * 0.3)
        if failure or chooser.complete:
            return failure
        first = min((most - self.tests) * 2 // 3, _BEFORE_THE_LIMITS)
        failure = self._stage("random", chooser.random(), first, seconds * 0.3)
        extreme = min(most - self.tests, _AT_THE_LIMITS)
        failure = failure or self._stage("largest", self._at_the_limits(), extreme, seconds * 0.1)
        if not failure and problem.by_formula:
            half = (most - self.tests) // 2
            failure = self._stage("largest", chooser.random(large=True), half, seconds * 0.15)
        return failure or self._stage("random", chooser.random(), most - self.tests, seconds * 0.2)

    def _at_the_limits(self) -> Iterator[Test]:
        largest, room = self.chooser.largest(), _MAX_ITEMS_AT_LIMITS
        for test in chain(islice(largest, 1), self.chooser.corners(), largest):
            yield test
            room -= weight(test.case)
            if room < 0:
                return

    def _stage(self, sort: str, tests: Iterable[Test], most: int, seconds: float) -> Failure | None:
        """The clock starts with the first test, which may have had to wait for a law."""
        waiting: list[Test] = []
        deadline = None
        for test in islice(tests, max(most, 0)):
            waiting.append(test)
            now = time.monotonic()
            deadline = deadline or now + seconds
            if len(waiting) >= self._step or now > deadline:
                failure = self._try(sort, waiting)
                if failure or now > deadline:
                    return failure
                waiting = []
                self._step = min(self._step * 8, self._batch)
        return self._try(sort, waiting)

    def _try(self, sort: str, tests: list[Test]) -> Failure | None:
        problem = self._trial.problem
        for batch in problem.batches(tests, self._batch):
            failure = self._trial.run(batch)
            if (
                failure
                and failure.status == "timeout"
                and len(batch) > 1
                and not problem.counts_stated
            ):
                # Nothing says that a judge would put so many tests into one input.
                self._step = self._batch = max(len(batch) // 10, 1)
                failure = self._try(sort, batch)
            else:
                wrong = (
                    len(batch) - 1 if failure is None or failure.place is None else failure.place
                )
                self.counts[sort] += wrong + 1
            if failure:
                return failure
        return None
