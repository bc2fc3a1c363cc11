"""The problem that a command line names."""

from __future__ import annotations

from grundy.detail.contest.founding import FoundingProblem
from grundy.detail.contest.host import Request
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Problem
from grundy.detail.rules.errors import BadInput

_OF_RULES = ("--input", "--answers", "--samples", "--misere", "--first", "--trust-guess")


def open_problem(request: Request) -> Problem:
    if not request.has("--problem"):
        return RulesProblem(request)
    for extra in (*request.words, *filter(request.has, _OF_RULES)):
        raise BadInput(f"--problem has its own rules, limits and format, so leave out '{extra}'")
    return FoundingProblem(request.get("--problem"))


def no_test(problem: Problem) -> BadInput:
    why = "the ranges" if problem.enumerable else "the ranges and what `sample` gives"
    return BadInput(f"found no test that is within {why}, valid, and small enough to solve")


def why_not_larger(problem: Problem) -> str:
    """Why the largest tests have no answer."""
    reason = problem.no_law if isinstance(problem, RulesProblem) else ""
    return "they are too large to search" + (f", and {reason}" if reason else "")
