"""`grundy emit`: tries each way to write the submission, and prints the first that passes."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from grundy.detail.contest import host
from grundy.detail.contest.choosing import Chooser
from grundy.detail.contest.emit.answering import by_law
from grundy.detail.contest.emit.cpp.program import Translation
from grundy.detail.contest.emit.cpp.types import Unsupported
from grundy.detail.contest.emit.draft import Draft
from grundy.detail.contest.emit.python_program import python_text
from grundy.detail.contest.emit.searching import Searcher
from grundy.detail.contest.emit.survey import Survey
from grundy.detail.contest.laws import FoundLaw
from grundy.detail.contest.opening import no_test
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Test
from grundy.detail.contest.programs import DEFAULT_SECONDS, CompileError, Trial, compiled
from grundy.detail.contest.samples import check_samples
from grundy.detail.contest.space import item_of, weight
from grundy.detail.contest.telling import counted, misread
from grundy.detail.rules.domain import Span
from grundy.detail.rules.errors import BadInput, Unknown, shortened

# Overflow stops the program, so that a test cannot pass by luck.
_FLAGS = (
    "-std=c++17",
    "-O2",
    "-w",
    "-fsanitize=signed-integer-overflow,shift-exponent",
    "-fsanitize-undefined-trap-on-error",
)
_LAW_SECONDS_IF_SMALL = 5.0
_CHECK_WORK = 600_000


class _Rejected(Exception):
    """A candidate failed its tests. `crashed` if another type of integer or search might not."""

    def __init__(self, why: str, crashed: bool = False) -> None:
        super().__init__(why)
        self.crashed = crashed


class _Submission(NamedTuple):
    text: str
    tests: int
    slowest: float


def run(passed: dict[str, Any]) -> host.Report:
    request = host.Request(passed)
    problem = RulesProblem(request)
    statement = problem.statement
    for name, field in statement.fields.items():
        item = item_of(field)
        if isinstance(item, Span) and item.high is None:
            raise BadInput(
                f"{name}={statement.typed[name]} has no end; a submission needs the statement's limits"
            )
    for name in statement.unstated:
        host.note(
            f"warning: {name} has no range, so only {name}=1..8 is tested; give the statement's"
        )
    samples: list[list[Test]] = []
    if request.has("--samples"):
        samples, failure = check_samples(problem, request.get("--samples"))
        if failure is not None:
            _, text, report = misread(problem, failure)
            host.note(text.rstrip())
            return False, "", report
    emitter = _Emitter(problem, request, samples)
    method, submission = emitter.best()
    host.note(
        f"the submission passed {counted(submission.tests, 'test')}; its slowest input took {submission.slowest:.2f} s"
    )
    report = {
        "language": request.get("--language", "cpp"),
        "method": method,
        "tests": submission.tests,
    }
    return True, submission.text, {**report, "source": submission.text}


class _Emitter:
    def __init__(
        self, problem: RulesProblem, request: host.Request, samples: list[list[Test]]
    ) -> None:
        self._problem = problem
        self._request = request
        self._seconds = request.get("--timeout", DEFAULT_SECONDS)
        self._in_python = request.get("--language") == "python"
        problem.stops_early = False  # tests must suit a submission that visits every position
        self._chooser = Chooser(problem, 0)
        single = problem.counts[1] == 1
        self._share = (30 if self._in_python else 150) if single else 1500
        # These are answered by search, before any law is in use.
        self._small = self._within_work(self._chooser.small(self._share, self._share), self._share)
        self._random = self._within_work(self._chooser.random(), self._share)
        if not self._small and not self._random:
            raise no_test(problem)
        self._inputs = [*samples, *self._batched([*self._small, *self._random])]
        corner = next(problem.space.corners(), None) if problem.enumerable else None
        self._limits = corner or max((test.case for test in self._small + self._random), key=weight)
        if not problem.valid(self._limits) or problem.searched(self._limits) is not None:
            problem.reach_further(self._limits, _LAW_SECONDS_IF_SMALL)
        problem.reach_further(self._limits)
        self._largest = list(islice(self._chooser.largest(), 2))
        if not self._chooser.cut_short:
            self._add_large_inputs()

    def best(self) -> tuple[str, _Submission]:
        problem = self._problem
        reasons = [problem.no_law] * (problem.law is None)
        if problem.law is not None and not self._is_covered(problem.law):
            reasons.append("the law that was found does not cover all of the ranges")
        elif problem.law is not None:
            proved = problem.law.law.proved
            standing = (
                "The law is proved"
                if proved
                else "The law is a GUESS, not proved: it only agrees with a search on small inputs"
            )
            try:
                return "law" if proved else "guess", self._passing(
                    by_law(problem, problem.law), standing
                )
            except (_Rejected, Unknown) as error:
                reasons.append(f"the law cannot be used: {error}")
        try:
            if self._request.get("--method") != "law":
                return "search", self._by_search()
        except (_Rejected, Unknown) as error:
            reasons.append(str(error))
        guess = f"{problem.guess.source}\n# {problem.guess.law.account}" if problem.guess else ""
        raise Unknown(
            "\n".join(
                [
                    "cannot write a submission:",
                    *(f"  - {r}" for r in reasons),
                    *filter(None, [textwrap.indent(guess, "    ")]),
                ]
            )
        )

    def _is_covered(self, law: FoundLaw) -> bool:
        """A law about the parts of a sum has ranges of its own, which every test must lie in."""
        problem = self._problem
        for test in (*self._small, *self._random):
            law.verdict(problem.search(test.case).game, problem.values(test.case))
        return not law.was_silent

    def _by_search(self) -> _Submission:
        problem = self._problem
        tests = self._small + self._random
        survey = Survey(
            problem, [test.case for test in tests[:: len(tests) // 40 + 1]], self._limits
        )
        searcher = Searcher(problem, survey)
        too_large = self._chooser.cut_short or searcher.is_hopeless
        if too_large or (
            problem.law and self._largest and not problem.is_searchable(self._largest[0].case)
        ):
            raise _Rejected("the ranges are too large to search within a judge's time")
        standing = "No law is used, proved or guessed: this searches the game"
        try:
            return self._passing(
                searcher.draft(backwards=survey.cyclic), standing, survey.tops is not None
            )
        except _Rejected as error:
            if survey.cyclic or not error.crashed or not searcher.can_go_backwards():
                raise
        return self._passing(searcher.draft(backwards=True), standing, survey.tops is not None)

    def _passing(self, draft: Draft, standing: str, plain_positions: bool = False) -> _Submission:
        statement = self._problem.statement
        ranges = " ".join(f"{name}={shortened(text, 40)}" for name, text in statement.typed.items())
        name = os.path.basename(self._request.words[0])
        options = " --misere" * statement.misere + " --first right" * (statement.first == "right")
        heading = [
            f"{standing}.",
            *textwrap.wrap(
                f"Written by grundy for {name} {ranges}{options}".replace("\\", "/"), 96
            ),
        ]
        path = os.path.join(
            self._request.scratch, "submission.py" if self._in_python else "submission.cpp"
        )
        if self._in_python:
            return self._tested(python_text(draft, heading, plain_positions), path)
        try:
            translation = Translation(statement, draft)
        except Unsupported as error:
            raise _Rejected(f"there is no C++ for {error}; try --language python") from None
        *narrow, widest = translation.integers
        for integer in narrow:
            try:
                return self._tested(translation.text(heading, integer), path)
            except _Rejected as error:
                if not error.crashed:
                    raise
        submission = self._tested(translation.text(heading, widest), path)
        if widest == "__int128" and not translation.is_bounded:
            host.note("the ranges do not bound every integer in it; no test overflowed 128 bits")
        return submission

    def _command(self, text: str, path: str) -> list[str]:
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        if self._in_python:
            return [sys.executable, "-I", "-S", path]
        try:
            return [compiled(path, self._request.scratch, _FLAGS)]
        except CompileError as error:
            first = next((line for line in str(error).splitlines() if "error" in line), str(error))
            why = shortened(first.partition("error: ")[2] or first)
            raise _Rejected(f"its C++ does not compile ({why}); try --language python") from None

    def _tested(self, text: str, path: str) -> _Submission:
        problem = self._problem
        # The clock is generous, so that a busy machine does not matter: CPU time decides.
        trial = Trial(problem, self._command(text, path), 5 * self._seconds + 1, exact=True)
        slowest = 0.0
        for tests in self._inputs:
            failure = trial.run(tests)
            slowest = max(slowest, trial.cpu_seconds / (1 if problem.counts_stated else len(tests)))
            if failure is None and slowest <= self._seconds:
                continue
            shown = shortened(" ".join(problem.write(tests)[0].split()), 60)
            if failure is None or failure.status == "timeout":
                limit = f"{self._seconds:g} s (--timeout)"
                raise _Rejected(f"it needs more than {limit} on the input '{shown}'")
            what = shortened(failure.errors.strip().rpartition("\n")[2]) or failure.what
            if "Illegal" in what or "trap" in what:
                what = "integer overflow; try --language python"
            raise _Rejected(f"it fails on the input '{shown}': {what}", failure.status == "crashed")
        return _Submission(text, sum(map(len, self._inputs)), slowest)

    def _add_large_inputs(self) -> None:
        """Each of the largest tests alone, and then as many in one input as the judge may give."""
        problem, chooser = self._problem, self._chooser
        many = problem.law is not None
        self._largest += self._within_work(chooser.corners(), 64 if many else 4)
        self._largest += self._within_work(chooser.largest(), 40 if many else 2)
        self._inputs += self._batched(self._largest) if many else [[test] for test in self._largest]
        if many:
            self._inputs += self._batched(
                self._within_work(chooser.random(large=True), self._share)
            )
        if problem.counts_stated and self._largest:
            self._inputs += islice(
                problem.batches(
                    list(islice(cycle(self._largest), min(problem.counts[1], 10**6))),
                    problem.counts[1],
                ),
                1,
            )

    def _within_work(self, tests: Iterator[Test], most: int) -> list[Test]:
        taken: list[Test] = []
        work = self._problem.work + _CHECK_WORK
        for test in islice(tests, most):
            taken.append(test)
            work -= 3 * weight(test.case)
            if self._problem.work > work:
                break
        return taken

    def _batched(self, tests: list[Test]) -> list[list[Test]]:
        most = self._problem.counts[1] if self._problem.counts_stated or self._problem.law else 100
        return list(self._problem.batches(tests, min(most, self._problem.counts[1])))
