"""Runs a candidate for a submission, within a judge's limits."""

from __future__ import annotations

import signal
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from grundy.detail.contest import host
from grundy.detail.contest.formats import Case
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Test
from grundy.detail.rules.errors import shortened

MEGABYTE = 1 << 20
_MAX_OUTPUT = 1 << 28
_IDLE_BYTES = 16 * MEGABYTE  # less than this is mostly the process itself
_LISTING_SECONDS = 20.0
_TRAPS = (signal.SIGILL, signal.SIGTRAP)  # how the overflow checks stop a program


class Rejected(Exception):
    """A candidate cannot be printed."""


class Overflow(Rejected):
    """Wider integers might pass."""


class Wrong(Rejected):
    """It does not do what the rules do."""


class Limits(NamedTuple):
    seconds: float
    megabytes: float


class Candidate:
    """Each run raises Rejected if it fails. `seconds` and `peak_bytes` are the worst of any run."""

    def __init__(self, problem: RulesProblem, command: list[str], limits: Limits) -> None:
        self.seconds = 0.0
        self.peak_bytes = 0
        self._problem = problem
        # A runaway must not take the machine's memory. Address space may be far more than is used.
        kilobytes = int(4 * limits.megabytes + 512) * 1024
        self._command = ["/bin/sh", "-c", f'ulimit -v {kilobytes}; exec "$@"', "sh", *command]
        self._limits = limits

    def check(self, tests: Sequence[Test]) -> None:
        problem = self._problem
        text, expected = problem.write(tests)
        ran = self._run(text, 1 if problem.counts_stated else len(tests))
        self._require_success(ran, text)
        mismatch = problem.check(text, expected, ran.output, exact=True)
        if mismatch is not None:
            test = tests[min(mismatch.place, len(tests) - 1)]
            raise Wrong(f"it gives a wrong answer on {_shown(problem.write([test])[0])}")

    def cost(self, cases: Sequence[Case], may_fail: bool = False) -> float:
        """The larger of its shares of the time and of the memory, on an input of these tests."""
        text, _ = self._problem.write([Test(case, "") for case in cases])
        ran = self._run(text, 1)
        if not may_fail:
            self._require_success(ran, text)
        memory = (ran.peak_bytes - _IDLE_BYTES) / MEGABYTE
        return max(ran.cpu_seconds / self._limits.seconds, memory / self._limits.megabytes)

    def listed(self, text: str, may_stop: bool) -> list[str]:
        """The whole lines that a C++ program prints when it is asked to list moves."""
        ran = host.run_program([*self._command, "list"], text, _LISTING_SECONDS, _MAX_OUTPUT)
        if not may_stop and (ran.status or ran.signal):
            self._fail(ran, "as it lists the moves of a large test")
        return ran.output.split("\n")[:-1]

    def _run(self, text: str, inputs: int) -> host.Ran:
        """`inputs` is over 1 where nothing says that a judge would give so many tests at once."""
        seconds, megabytes = self._limits
        patience = seconds * min(inputs, 5) * 1.25 + 0.5
        ran = host.run_program(self._command, text, patience, _MAX_OUTPUT)
        if ran.timed_out or ran.cpu_seconds / inputs > seconds:
            raise Rejected(f"it needs more than {seconds:g} s (--timeout) on {_shown(text)}")
        if inputs == 1:
            self.seconds = max(self.seconds, ran.cpu_seconds)
            self.peak_bytes = max(self.peak_bytes, ran.peak_bytes)
        if self.peak_bytes > megabytes * MEGABYTE:
            raise Rejected(
                f"it needs {self.peak_bytes / MEGABYTE:.0f} MB, more than {megabytes:g} "
                f"(--judge-memory), on {_shown(text)}"
            )
        return ran

    def _require_success(self, ran: host.Ran, text: str) -> None:
        if ran.status or ran.signal:
            self._fail(ran, f"on {_shown(text)}")

    @staticmethod
    def _fail(ran: host.Ran, where: str) -> NoReturn:
        if ran.signal in _TRAPS:
            raise Overflow(f"it fails {where}: integer overflow; try --language python")
        why = shortened(ran.errors.strip().rpartition("\n")[2])
        why = why or (str(signal.strsignal(ran.signal)) if ran.signal else f"status {ran.status}")
        raise Rejected(f"it fails {where}: {why}")


def _shown(text: str) -> str:
    return f"the input '{shortened(' '.join(text[:1000].split()), 60)}'"
