"""`grundy emit`: tries each way to write the submission, and prints the first that passes."""

from __future__ import annotations

import math
import os
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from grundy.detail.contest import host
from grundy.detail.contest.emit.answering import by_law
from grundy.detail.contest.emit.candidate import (
    MEGABYTE,
    Candidate,
    Limits,
    Overflow,
    Rejected,
    Wrong,
)
from grundy.detail.contest.emit.cpp.program import Translation
from grundy.detail.contest.emit.cpp.types import Unsupported
from grundy.detail.contest.emit.draft import Draft
from grundy.detail.contest.emit.large_inputs import LargeInputs
from grundy.detail.contest.emit.move_check import cpp_difference, python_difference
from grundy.detail.contest.emit.python_program import python_text
from grundy.detail.contest.emit.required_tests import RequiredTests
from grundy.detail.contest.emit.searching import Searcher
from grundy.detail.contest.emit.survey import Survey
from grundy.detail.contest.emit.worst_input import WorstInput
from grundy.detail.contest.laws import FoundLaw
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Test
from grundy.detail.contest.programs import DEFAULT_SECONDS, CompileError, compiled
from grundy.detail.contest.samples import check_samples
from grundy.detail.contest.space import item_of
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
_DEFAULT_MEGABYTES = 256.0
_SURVEYED_TESTS = 40


class _Submission(NamedTuple):
    text: str
    tests: int
    seconds: float
    megabytes: int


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
    if isinstance(count := statement.format.count, str) and not problem.counts_stated:
        host.note(
            f"warning: {count} has no range, so time and memory are checked for one test only"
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
        f"the submission passed {counted(submission.tests, 'test')}; on the worst inputs found it "
        f"took {submission.seconds:.2f} s and {submission.megabytes} MB"
    )
    report = {
        "language": request.get("--language", "cpp"),
        "method": method,
        "tests": submission.tests,
        "seconds": round(submission.seconds, 3),
        "megabytes": submission.megabytes,
    }
    return True, submission.text, {**report, "source": submission.text}


class _Emitter:
    def __init__(
        self, problem: RulesProblem, request: host.Request, samples: list[list[Test]]
    ) -> None:
        self._problem = problem
        self._request = request
        self._limits = Limits(
            request.get("--timeout", DEFAULT_SECONDS),
            request.get("--judge-memory", _DEFAULT_MEGABYTES),
        )
        self._in_python = request.get("--language") == "python"
        self._tests = RequiredTests(problem, samples, self._in_python)

    def best(self) -> tuple[str, _Submission]:
        problem, law = self._problem, self._problem.law
        reasons = [problem.no_law] if law is None else []
        if law is not None and not self._is_covered(law):
            reasons.append("the law that was found does not cover all of the ranges")
        elif law is not None:
            try:
                return "law" if law.law.proved else "guess", self._by_law(law)
            except (Rejected, Unknown) as error:
                if isinstance(error, Wrong) and law.law.proved:
                    _report_fault("from the law", error)
                reasons.append(f"the law cannot be used: {error}")
        try:
            if self._request.get("--method") != "law":
                return "search", self._by_search()
        except (Rejected, Unknown) as error:
            if isinstance(error, Wrong):
                _report_fault("that searches", error)
            reasons.append(str(error))
        lines = ["cannot write a submission:", *(f"  - {reason}" for reason in reasons)]
        if problem.guess:
            guess = f"{problem.guess.source}\n# {problem.guess.law.account}"
            lines.append(textwrap.indent(guess, "    "))
        raise Unknown("\n".join(lines))

    def _is_covered(self, law: FoundLaw) -> bool:
        """A law about the parts of a sum has ranges of its own, which every test must lie in."""
        problem = self._problem
        for test in self._tests.searched:
            law.verdict(problem.search(test.case).game, problem.values(test.case))
        return not law.was_silent

    def _by_law(self, law: FoundLaw) -> _Submission:
        standing = "The law is proved"
        if not law.law.proved:
            standing = (
                "The law is a GUESS, not proved: it only agrees with a search on small inputs"
            )
        return self._passing(by_law(self._problem, law), standing)

    def _by_search(self) -> _Submission:
        problem, tests = self._problem, self._tests
        surveyed = tests.searched[:: len(tests.searched) // _SURVEYED_TESTS + 1]
        survey = Survey(problem, [test.case for test in surveyed], tests.limits)
        searcher = Searcher(problem, survey)
        too_large = tests.is_too_large or searcher.is_hopeless
        if too_large or (
            problem.law and tests.largest and not problem.is_searchable(tests.largest[0].case)
        ):
            raise Rejected("the ranges are too large to search within a judge's time")
        if tests.untested:
            raise Rejected(
                f"a search could not be timed at the limits: {tests.untested}; narrow the range, "
                "or let the rules' `sample` build large tests"
            )
        standing = "No law is used, proved or guessed: this searches the game"
        return self._passing(searcher.draft(), standing, survey.tops is not None)

    def _heading(self, standing: str) -> list[str]:
        statement = self._problem.statement
        ranges = " ".join(f"{name}={shortened(text, 40)}" for name, text in statement.typed.items())
        name = os.path.basename(self._request.words[0])
        options = " --misere" * statement.misere + " --first right" * (statement.first == "right")
        origin = f"Written by grundy for {name} {ranges}{options}".replace("\\", "/")
        return [f"{standing}.", *textwrap.wrap(origin, 96)]

    def _passing(self, draft: Draft, standing: str, plain_positions: bool = False) -> _Submission:
        problem, tests, heading = self._problem, self._tests, self._heading(standing)
        if self._in_python:
            text = python_text(draft, heading, plain_positions)
            return self._tested(
                draft, text, text, lambda _: python_difference(problem, draft, text, tests.readings)
            )
        try:
            translation = Translation(problem.statement, draft)
        except Unsupported as error:
            raise Rejected(f"there is no C++ for {error}; try --language python") from None

        def difference(candidate: Candidate) -> str | None:
            return cpp_difference(draft, translation.position, tests.readings, candidate.listed)

        def tested(integer: str) -> _Submission:
            text = translation.text(heading, integer)
            built = translation.text(heading, integer, lists_moves=bool(draft.moves))
            return self._tested(draft, text, built, difference)

        *narrow, widest = translation.integers
        for integer in narrow:
            with suppress(Overflow):
                return tested(integer)
        submission = tested(widest)
        if widest == "__int128" and not translation.is_bounded:
            host.note("the ranges do not bound every integer in it; no test overflowed 128 bits")
        return submission

    def _command(self, text: str) -> list[str]:
        name = "submission.py" if self._in_python else "submission.cpp"
        path = os.path.join(self._request.scratch, name)
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        if self._in_python:
            return [sys.executable, "-I", "-S", path]
        try:
            return [compiled(path, self._request.scratch, _FLAGS)]
        except CompileError as error:
            first = next((line for line in str(error).splitlines() if "error" in line), str(error))
            why = shortened(first.partition("error: ")[2] or first)
            raise Rejected(f"its C++ does not compile ({why}); try --language python") from None

    def _tested(
        self, draft: Draft, text: str, built: str, difference: Callable[[Candidate], str | None]
    ) -> _Submission:
        """`built` is `text` with what `difference` needs to compare its moves with CPython's."""
        problem, tests, searches = self._problem, self._tests, bool(draft.moves)
        candidate = Candidate(problem, self._command(built), self._limits)
        for each in tests.inputs:
            candidate.check(each)
        if searches and (found := difference(candidate)):
            raise Wrong(found)
        others = [*(test.case for test in tests.largest[:2]), *reversed(tests.unsolved)]
        WorstInput(problem, tests.large_inputs, candidate.cost).hunt(
            tests.corners, others, searches
        )
        if tests.untested:  # a law is a formula over the whole of the ranges, whatever `valid` says
            anything = LargeInputs(problem, [], lambda _: True)
            corners = list(anything.corners())
            if untested := anything.shortfall(corners):
                raise Rejected(f"it could not be timed at the limits: {untested}")
            cost = partial(candidate.cost, may_fail=True)
            WorstInput(problem, anything, cost).hunt(corners, (), varied=False)
        megabytes = max(math.ceil(candidate.peak_bytes / MEGABYTE), 1)
        return _Submission(text, sum(map(len, tests.inputs)), candidate.seconds, megabytes)


def _report_fault(which: str, error: Wrong) -> None:
    host.note(f"grundy has a fault worth reporting: its submission {which} is not used, as {error}")
