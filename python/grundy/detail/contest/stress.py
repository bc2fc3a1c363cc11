"""`grundy stress`."""

from __future__ import annotations

import math
from typing import Any

from grundy.detail.contest.host import Report, Request
from grundy.detail.contest.hunting import Hunt
from grundy.detail.contest.opening import assumptions, no_test, open_problem, why_not_larger
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Problem
from grundy.detail.contest.programs import DEFAULT_SECONDS, Trial, command_for
from grundy.detail.contest.samples import check_samples
from grundy.detail.contest.telling import counted, failure_json, failure_text, misread
from grundy.detail.rules.errors import BadInput

HUNT_SECONDS = 10.0
_ASSUMED_LENGTH = 100  # past the small arrays and the word sizes at which programs fail


def run(passed: dict[str, Any]) -> Report:
    request = Request(passed)
    if not request.program:
        raise BadInput("name the program to test after '--', as in '-- ./a.out' or '-- sol.cpp'")
    problem = open_problem(request, _ASSUMED_LENGTH)
    lines = []
    if isinstance(problem, RulesProblem) and request.has("--samples"):
        files, failure = check_samples(problem, request.get("--samples"))
        if failure is not None:
            return misread(problem, failure)
        lines.append(f"The rules agree with {counted(len(files), 'sample')}.")
    command = command_for(request.program, request)
    trial = Trial(
        problem, command, request.get("--timeout", DEFAULT_SECONDS), request.has("--exact")
    )
    hunt = Hunt(trial, request.get("--seed", 0), request.get("--batch"))
    seconds = min(math.inf if request.has("--tests") else HUNT_SECONDS, request.seconds_left() / 2)
    failure = hunt.run(request.get("--tests"), seconds, request.deadline)
    assumed = {"assumed": problem.assumed()} if problem.assumed() else {}
    if failure is not None:
        lines.append(f"Failed after {counted(hunt.tests, 'test')}: {failure.what}.")
        text = "\n".join([*lines, *assumptions(problem), failure_text(problem, failure)])
        return False, text, {**failure_json(failure), "tests": hunt.tests, **assumed}
    if not hunt.tests:
        raise no_test(problem)
    report: dict[str, Any] = {
        "status": "agrees",
        "tests": hunt.tests,
        "exhaustive": hunt.chooser.complete and not assumed,
        "largest_tested": hunt.chooser.reached_the_limits,
        **assumed,
        "answers": {k: count for k, count in hunt.chooser.kinds.items() if k is not None},
    }
    if isinstance(problem, RulesProblem) and problem.law is not None:
        report["method"] = "law" if problem.law.law.proved else "guess"
    return True, "\n".join([*lines, *_agreement(problem, hunt), ""]), report


def _agreement(problem: Problem, hunt: Hunt) -> list[str]:
    sorts = ", ".join(f"{count:,} {sort}" for sort, count in hunt.counts.items() if count)
    exhaustive = hunt.chooser.complete and not problem.assumed()
    extent = "every input in the ranges" if exhaustive else sorts
    lines = [f"The program agrees on {counted(hunt.tests, 'test')}: {extent}."]
    lines += assumptions(problem)
    kinds = sorted((kind, n) for kind, n in hunt.chooser.kinds.items() if kind is not None)
    if kinds:
        lines.append("Answers: " + ", ".join(f"{count:,} {kind}" for kind, count in kinds) + ".")
    if isinstance(problem, RulesProblem) and problem.law is not None:
        standing = "a proved law" if problem.law.law.proved else "a GUESSED law, not proved"
        lines.append(f"The largest were judged by {standing}.")
    if not hunt.chooser.reached_the_limits:
        lines.append(
            f"The largest inputs were NOT tested: {why_not_larger(problem, hunt.chooser)}."
        )
    return lines
