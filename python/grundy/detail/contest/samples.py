"""Checks the rules against a statement's samples, to catch a misread statement."""

from __future__ import annotations

import os

from grundy.detail.contest import host
from grundy.detail.contest.oracle import RulesProblem
from grundy.detail.contest.problem import Effort, Test
from grundy.detail.contest.programs import Failure
from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.values import read_text


def _pairs(folder: str) -> list[tuple[str, str]]:
    """NAME.in with NAME.out or NAME.ans; or names that differ only in "input" and "output"."""
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise BadInput(f"cannot read the folder {folder}: {error.strerror}") from None
    pairs = []
    for name in (name for name in names if not name.startswith(".")):
        if name.endswith(".in"):
            partners = [name[:-3] + ".out", name[:-3] + ".ans"]
        elif name.startswith("in"):
            partners = [name.replace("in", "out", 1), name.replace("in", "ans", 1)]
        else:
            continue
        found = [partner for partner in partners if partner in names]
        if not found:
            raise BadInput(f"{os.path.join(folder, name)} has no {partners[0]} beside it")
        pairs.append((os.path.join(folder, name), os.path.join(folder, found[0])))
    if not pairs:
        raise BadInput(f"{folder} holds no samples; name them such as 1.in and 1.out")
    return pairs


def check_samples(problem: RulesProblem, folder: str) -> tuple[list[list[Test]], Failure | None]:
    """The samples' tests, file by file, and the first that the rules answer otherwise."""
    files: list[list[Test]] = []
    for path, answer_path in _pairs(folder):
        text, stated = read_text(path), read_text(answer_path)
        cases = problem.format.read(text, problem.statement.shapes, problem.space.fixed, path)
        tests = []
        for case in map(problem.statement.with_lengths, cases):
            answer = problem.answer(case, Effort.FULL)
            if answer is None:
                host.note(f"{path} is too large to check")
                break
            tests.append(Test(case, answer))
        else:
            ours = "".join(test.answer + "\n" for test in tests)
            mismatch = problem.check(text, ours, stated, exact=False)
            if mismatch is not None:
                what = f"the rules disagree with {answer_path}"
                what += f" on test {mismatch.place + 1}" * (len(tests) > 1)
                return files, Failure(
                    "differs", what, tests, text, stated, ours, "", mismatch.place
                )
            files.append(tests)
    return files, None
