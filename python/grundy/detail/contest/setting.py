"""`grundy tests`: the files that a problem setter gives a judge."""

from __future__ import annotations

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from grundy.detail.contest import host
from grundy.detail.contest.choosing import Chooser
from grundy.detail.contest.hunting import Hunt
from grundy.detail.contest.opening import assumptions, no_test, open_problem, why_not_larger
from grundy.detail.contest.problem import MAX_BATCH_ITEMS, Problem, Test
from grundy.detail.contest.programs import DEFAULT_SECONDS, Trial, command_for
from grundy.detail.contest.space import weight
from grundy.detail.contest.stress import HUNT_SECONDS
from grundy.detail.contest.telling import counted
from grundy.detail.rules.errors import BadInput

DEFAULT_COUNT = 20
MAX_FILES = 1000
_UNSTATED_BATCH = 100
_MAX_DISTINCT = 10_000  # tests in one file; a fuller file repeats them
_FILL_WORK = 3_000_000  # the search that the tests of one file may cost
_NUMBERED = re.compile(r"[0-9]+\.(in|out)")

#: What sort of tests a file holds, and those tests.
File = tuple[str, list[Test]]


def run(passed: dict[str, Any]) -> host.Report:
    request = host.Request(passed)
    folder = request.get("--out")
    if not folder:
        raise BadInput("name the folder for the tests with --out DIR")
    count = request.get("--count", DEFAULT_COUNT)
    if count > MAX_FILES:
        raise BadInput(f"--count may be at most {MAX_FILES}")
    problem = open_problem(request)
    _stale_files(folder, request.has("--force"))  # to refuse before the work is done
    wrong = {text: _trial(problem, text, request) for text in request.options.get("--kill", [])}
    planner = _Planner(problem, request)
    files = planner.files(count)
    if not files:
        raise no_test(problem)
    fates = {text: _kill(trial, files, request) for text, trial in wrong.items()}
    names = [f"{number:0{max(2, len(str(len(files))))}}" for number in range(1, len(files) + 1)]
    texts = (
        (name + ending, text)
        for name, (_, tests) in zip(names, files)
        for ending, text in zip((".in", ".out"), problem.write(tests))
    )
    host.replace_files(folder, texts, _stale_files(folder, request.has("--force")))
    rows = [_row(problem, name, file) for name, file in zip(names, files)]
    lines = [
        f"{row['name']}.in  {row['sort']:<8} {counted(row['tests'], 'test'):>13}  "
        + ", ".join(f"{count:,} {kind}" for kind, count in row["answers"].items())
        for row in rows
    ]
    lines += assumptions(problem)
    lines.append(f"Wrote {counted(len(files), 'pair')} of files to {folder}.")
    for text, fate in fates.items():
        lines.append(
            f"{text}: "
            + (
                f"fails {names[fate[0]]}.in: {fate[1]}."
                if fate
                else "SURVIVES; no test that it fails was found."
            )
        )
    killed = {text: fate and names[fate[0]] for text, fate in fates.items()}
    text = "".join(line.rstrip() + "\n" for line in lines)
    report = {"files": rows, "largest_tested": planner.chooser.reached_the_limits}
    extras = {"assumed": problem.assumed(), "killed_by": killed}
    return all(fates.values()), text, {**report, **{k: v for k, v in extras.items() if v}}


class _Planner:
    """Its choices depend on the seed and on counts of work, never on the clock."""

    def __init__(self, problem: Problem, request: host.Request) -> None:
        self._problem = problem
        self.chooser = Chooser(problem, request.get("--seed", 0))
        unstated = problem.counts[1] if problem.counts_stated else _UNSTATED_BATCH
        self._batch = min(request.get("--batch", unstated), problem.counts[1])

    def files(self, count: int) -> list[File]:
        chooser, modest = self.chooser, min(self._batch, _UNSTATED_BATCH)
        share = max(count // 5, 1)
        edges = self._fill("edges", chooser.corners(), min(share, count - 2), modest)
        last = self._fill("largest", chooser.largest(), min(share, count - 1), modest)
        if chooser.cut_short or chooser.largest_rejected:
            why = why_not_larger(self._problem, chooser)
            host.note(f"warning: no test has the largest sizes: {why}")
        first = self._fill("small", chooser.small(share * modest, share * modest), share, modest)
        spare = count - len(first) - len(edges) - len(last)
        large = self._problem.by_formula
        middle = self._fill("random", chooser.random(), spare // 2 if large else spare, modest)
        middle += self._fill("random", chooser.random(large), spare - len(middle), modest)
        files = [*first, *edges, *middle, *last]
        if self._batch > modest and files:
            files[-1] = files[-1][0], self._full(files)
        return files[:count]

    def _fill(self, sort: str, tests: Iterator[Test], count: int, batch: int) -> list[File]:
        problem = self._problem
        files: list[File] = []
        while len(files) < count:
            taken: list[Test] = []
            items, work = 0, problem.work
            for test in islice(tests, batch):
                taken.append(test)
                items += weight(test.case)
                if items > MAX_BATCH_ITEMS // 2 or problem.work - work > _FILL_WORK:
                    break
            if not taken:
                break
            files += [(sort, group) for group in problem.batches(taken, batch)]
        return files[: max(count, 0)]

    def _full(self, files: list[File]) -> list[Test]:
        """The last file with as many tests as the judge allows, if their lists leave room."""
        tests = files[-1][1]
        if self._problem.by_formula and not self._problem.space.sizes:
            more = islice(self.chooser.random(large=True), min(self._batch, _MAX_DISTINCT))
            tests = max(self._problem.batches([*more, *tests], self._batch), key=len)
        room = MAX_BATCH_ITEMS * len(tests) // sum(weight(test.case) for test in tests)
        wanted = min(self._batch, max(room, len(tests)) if self._problem.space.sizes else 10**6)
        return list(islice(chain.from_iterable([tests] * (wanted // len(tests) + 1)), wanted))


def _trial(problem: Problem, text: str, request: host.Request) -> Trial:
    try:
        words = [text] if os.path.isfile(text) else shlex.split(text)
    except ValueError as error:
        raise BadInput(f"--kill {text}: {error}") from None
    if not words:
        raise BadInput("--kill needs a command")
    command = command_for(words, request)
    return Trial(problem, command, request.get("--timeout", DEFAULT_SECONDS), exact=False)


def _kill(trial: Trial, files: list[File], request: host.Request) -> tuple[int, str] | None:
    """The index of a file that the program fails, and how. Adds its least failure to `files`."""
    hunt = Hunt(trial, request.get("--seed", 0), request.get("--batch"))
    failure = hunt.run(None, min(3 * HUNT_SECONDS, request.seconds_left() / 2), request.deadline)
    if failure is not None:
        files.append(("kill", failure.tests))
        return len(files) - 1, failure.what
    failures = ((place, trial.run(tests)) for place, (_, tests) in enumerate(files))
    return next(((place, failure.what) for place, failure in failures if failure), None)


def _stale_files(folder: str, force: bool) -> list[str]:
    try:
        names = sorted(filter(_NUMBERED.fullmatch, os.listdir(folder)))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from None
    if names and not force:
        raise BadInput(
            f"{os.path.join(folder, names[0])} exists; --force replaces the numbered tests"
        )
    return names


def _row(problem: Problem, name: str, file: File) -> dict[str, Any]:
    sort, tests = file
    kinds = Counter(filter(None, (problem.kind(test.answer) for test in tests)))
    return {"name": name, "sort": sort, "tests": len(tests), "answers": dict(sorted(kinds.items()))}
