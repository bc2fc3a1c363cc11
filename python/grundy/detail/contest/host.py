"""The command line as src/cli/contest_call.cpp passes it, and what may be asked of the command."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from grundy.detail.rules import channel

#: Whether every check passed, the text to print, and the object to print under --json.
Report = tuple[bool, str, dict[str, Any]]


class Request:
    """`words` come before `--` and `program` after it. `scratch` is a temporary folder."""

    def __init__(self, passed: dict[str, Any]) -> None:
        self.words: list[str] = passed["words"]
        self.program: list[str] = passed["program"]
        self.options: dict[str, list[Any]] = passed["options"]
        self.scratch: str = passed["scratch"]
        self.include: str = passed["include"]
        self.law_cache: str | None = passed["laws"]
        self.deadline: float = time.monotonic() + self.get("--time-limit", float("inf"))

    def has(self, option: str) -> bool:
        return option in self.options

    def get(self, option: str, default: Any = None) -> Any:
        return self.options[option][-1] if option in self.options else default

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


class Ran(NamedTuple):
    status: int
    signal: int
    timed_out: bool
    flooded: bool
    output: str
    errors: str
    cpu_seconds: float
    peak_bytes: int


def run_program(command: list[str], text: str, seconds: float, max_output: int) -> Ran:
    """Runs it as a judge would: see src/contest/program_run.hpp."""
    *ending, output, errors, cpu, peak = channel.ask(
        ("run", command, text, float(seconds), max_output)
    )
    return Ran._make(
        (*ending, output.decode(errors="replace"), errors.decode(errors="replace"), cpu, peak)
    )


def replace_files(folder: str, files: Iterable[tuple[str, str]], obsolete: list[str]) -> None:
    """Writes each (name, text) and removes the `obsolete` names, or else changes nothing."""
    for name, text in files:
        channel.ask(("draft", folder, name, text))
    channel.ask(("commit", obsolete))


def note(message: str) -> None:
    channel.ask(("note", message))


def solve(tests: list[dict[str, Any]], seconds: float) -> list[dict[str, Any]] | None:
    """What `solve --json` prints for each test, by search; None past the time or the memory."""
    solved: list[dict[str, Any]] | None = channel.ask(("solve", tests, float(seconds)))
    return solved


def best_play(values: dict[str, Any], seconds: float) -> str | None:
    """What `solve --line` prints; None past the time or the memory."""
    text: str | None = channel.ask(("line", values, float(seconds)))
    return text


def founding_id(typed: str) -> str:
    return str(channel.ask(("problem", typed)))


def founding_answer(problem: str, text: str) -> str:
    return str(channel.ask(("answer", problem, text)))


def founding_reasons(problem: str, text: str) -> str:
    """What `judge --explain` prints."""
    return str(channel.ask(("reasons", problem, text))).rstrip("\n")


def founding_fault(problem: str, text: str, output: str) -> str | None:
    """Why the problem's checker rejects `output`, if it does."""
    fault = channel.ask(("fault", problem, text, output))
    return None if fault is None else str(fault.decode(errors="replace"))
