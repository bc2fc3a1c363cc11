"""A contestant's program: building it from its source, running it, and naming how it failed."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from grundy.detail.contest import host
from grundy.detail.contest.problem import Problem, Test
from grundy.detail.rules.errors import BadInput

DEFAULT_SECONDS = 2.0
_COMPILE_SECONDS = 300.0
_SPARE_OUTPUT = 1 << 20
_CPP = (".cpp", ".cc", ".cxx")


class CompileError(BadInput):
    pass


def compiled(source: str, folder: str, flags: Sequence[str]) -> str:
    """The executable, built with $CXX or the first of the usual compilers."""
    compiler = shlex.split(os.environ.get("CXX", ""))
    compiler = compiler or [name for name in ("c++", "g++", "clang++") if shutil.which(name)][:1]
    if not compiler:
        raise BadInput("there is no C++ compiler (c++, g++ or clang++) on PATH")
    program = os.path.join(tempfile.mkdtemp(dir=folder), "program")
    command = [
        *compiler,
        *flags,
        "-o",
        program,
        os.path.join(".", source) if source[0] == "-" else source,
    ]
    ran = host.run_program(command, "", _COMPILE_SECONDS, _SPARE_OUTPUT)
    if ran.status or ran.signal:
        errors = "\n".join(ran.errors.splitlines()[:20])
        raise CompileError(f"{source} does not compile:\n{errors}")
    return program


def command_for(words: list[str], request: host.Request) -> list[str]:
    """A .cpp file is compiled, a .py file is given to Python, and anything else is run."""
    first, rest = words[0], words[1:]
    if first.endswith((*_CPP, ".py")):
        if not os.path.isfile(first):
            raise BadInput(f"cannot read {first}: there is no such file")
        if first.endswith(".py"):
            return [sys.executable, *words]
        flags = ["-std=c++20", "-O2", "-w", "-pthread", "-DONLINE_JUDGE", "-I", request.include]
        return [compiled(first, request.scratch, flags), *rest]
    if not shutil.which(first):
        if shutil.which(os.path.join(".", first)):
            return [os.path.join(".", first), *rest]
        if " " in first:
            raise BadInput(f"cannot run '{first}': no shell is used, so give its words unquoted")
    return words


class Failure(NamedTuple):
    """`status` is "differs", "crashed" or "timeout", and `what` names the failure for people.

    `place` is the index of the test that was answered wrongly, if that can be told.
    """

    status: str
    what: str
    tests: list[Test]
    input: str
    expected: str
    got: str
    errors: str
    place: int | None = None


class Trial:
    """Runs one program on a problem's tests. `cpu_seconds` and `peak_bytes` are of the last run."""

    def __init__(self, problem: Problem, command: list[str], seconds: float, exact: bool) -> None:
        self.problem = problem
        self.seconds = seconds
        self.cpu_seconds = 0.0
        self.peak_bytes = 0
        self._command = command
        self._exact = exact

    def run(self, tests: Sequence[Test], seconds: float | None = None) -> Failure | None:
        """How the program fails on the input that holds these tests, if it does."""
        text, expected = self.problem.write(tests)
        ran = host.run_program(
            self._command, text, seconds or self.seconds, 4 * len(expected) + _SPARE_OUTPUT
        )
        self.cpu_seconds, self.peak_bytes = ran.cpu_seconds, ran.peak_bytes
        place = None
        if ran.flooded:
            status, what = "differs", "endless output"
        elif ran.timed_out:
            status, what = "timeout", f"time-out after {seconds or self.seconds:g} s"
        elif ran.signal:
            status, what = "crashed", f"crash ({signal.strsignal(ran.signal)})"
        elif ran.status:
            status, what = "crashed", f"crash (exit status {ran.status})"
        else:
            mismatch = self.problem.check(text, expected, ran.output, self._exact)
            if mismatch is None:
                return None
            status, place = "differs", min(mismatch.place, len(tests) - 1)
            what = "wrong answer" + (f" ({mismatch.detail})" if mismatch.detail else "")
            what = what if ran.output.strip() else "no output"
        got = ran.output[:200] if ran.flooded else ran.output
        return Failure(status, what, list(tests), text, expected, got, ran.errors, place)
