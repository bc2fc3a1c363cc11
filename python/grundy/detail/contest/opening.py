"""The problem that a command line names."""

from __future__ import annotations

from grundy.detail.contest.choosing import Chooser
from grundy.detail.contest.founding import FoundingProblem
from grundy.detail.contest.host import Request
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Problem
from grundy.detail.contest.statement import DEFAULT_LENGTH
from grundy.detail.rules.errors import BadInput

_OF_RULES = ("--input", "--answers", "--samples", "--misere", "--first", "--trust-guess")


def open_problem(request: Request, max_length: int = DEFAULT_LENGTH) -> Problem:
    """A length that has no range gets 1..`max_length`."""
    if not request.has("--problem"):
        return RulesProblem(request, max_length)
    for extra in (*request.words, *filter(request.has, _OF_RULES)):
        raise BadInput(f"--problem has its own rules, limits and format, so leave out '{extra}'")
    return FoundingProblem(request.get("--problem"))


def no_test(problem: Problem) -> BadInput:
    why = "the ranges" if problem.enumerable else "the ranges and what `sample` gives"
    return BadInput(f"found no test that is within {why}, valid, and small enough to solve")


def assumptions(problem: Problem) -> list[str]:
    """A line on the ranges that nobody stated, if there are any."""
    ranges = " ".join(f"{name}={ends}" for name, ends in problem.assumed().items())
    return [f"Assumed, as no limit was given: {ranges}."] if ranges else []


def why_not_larger(problem: Problem, chooser: Chooser) -> str:
    """Why the largest tests were not given."""
    if chooser.largest_rejected and not chooser.cut_short:
        return "none that was tried is valid; a `sample` function can build valid ones"
    if not chooser.cut_short:
        return "too few tests were asked for"
    reason = problem.no_law if isinstance(problem, RulesProblem) else ""
    return "they are too large to search" + (f", and {reason}" if reason else "")
