"""A failure, told for people and for scripts."""

from __future__ import annotations

from typing import Any

from grundy.detail.contest.problem import Problem
from grundy.detail.contest.programs import Failure
from grundy.detail.rules.errors import shortened

_MAX_LINES = 20


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _block(title: str, text: str) -> str:
    lines = [shortened(line, 300) for line in text.rstrip("\n").split("\n")]
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES:] = [f"... ({len(lines) - _MAX_LINES:,} more lines; --json gives all)"]
    return f"{title}:\n" + "".join(f"  {line}\n" for line in lines if text.strip())


def failure_text(
    problem: Problem, failure: Failure, titles: tuple[str, str] = ("Expected", "Got")
) -> str:
    """The input, both answers and the line of play that shows who is right."""
    text = _block("Input", failure.input) + _block(titles[0], failure.expected)
    text += _block(titles[1], failure.got) if failure.got.strip() else f"{titles[1]}: nothing\n"
    if failure.errors.strip() and failure.status == "crashed":
        text += _block("Its standard error", "\n".join(failure.errors.splitlines()[-8:]))
    if failure.place is not None and failure.tests:
        reasons = problem.explain(failure.tests[failure.place].case)
        which = f", in test {failure.place + 1}" * (len(failure.tests) > 1)
        lines = "".join(f"  {shortened(line, 300)}\n" for line in reasons.split("\n")[:60])
        text += f"Why{which}:\n{lines}" * bool(reasons)
    return text


def failure_json(failure: Failure) -> dict[str, Any]:
    return {
        "status": failure.status,
        "failure": failure.what,
        "input": failure.input,
        "expected": failure.expected.rstrip("\n"),
        "got": failure.got.rstrip("\n"),
    }


def misread(problem: Problem, failure: Failure) -> tuple[bool, str, dict[str, Any]]:
    """The report for a sample that the rules answer otherwise."""
    text = f"{failure.what[0].upper()}{failure.what[1:]}. Read the statement again.\n"
    text += failure_text(problem, failure, ("The sample says", "The rules say"))
    return False, text, {**failure_json(failure), "tests": 0}
