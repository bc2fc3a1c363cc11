"""Runs the real commands on a case, and compares what they say with the naive solver."""

from __future__ import annotations

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

from respell.cases import words_of
from respell.laws import check_law
from respell.translators import assert_no_fault

_UNKNOWN = 3
_WORDS = {"win": "first", "loss": "second", "draw": "draw"}


class Commands:
    """A case whose files are in `folder`. Each check returns the names of what it exercised."""

    def __init__(self, case, program, folder, environment):
        self.case, self.game, self.solver, self.rng = case, case.game, case.solver, case.rng
        self.program, self.folder = program, Path(folder)
        self.law_seconds = 1  # how much of a processor's time grundy may spend on a law
        self.environment = {**environment, "GRUNDY_TRACE": "1"}
        self.history = []  # the command lines so far
        self.fixed = words_of(case.parameters)

    def _run(self, command, *words, may_not_know=False):
        """The JSON and the messages. There is no JSON if the command may say "unknown", and does."""
        words = [command, self.case.rules, *map(str, words), "--json", "--threads=1"]
        self.history.append(words)
        done = subprocess.run(
            [self.program, *words],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert_no_fault(done.stderr)
        if done.returncode == _UNKNOWN and may_not_know:
            return None, done.stderr
        assert done.returncode == 0, f"status {done.returncode}: {done.stderr}"
        return json.loads(done.stdout), done.stderr

    def _check_row(self, row, values, mover=0, outcome_only=False):
        solver, spelling = self.solver, self.case.spelling
        first = solver.start(values)
        outcome = solver.outcome([first], mover)
        assert row["outcome"] == outcome, f"{values}: {row}, but it is a {outcome}"
        if "grundy" in row or (
            self.game.has_nimbers and row["method"] == "search" and not outcome_only
        ):
            assert row.get("grundy") == solver.nimber(first), f"{values}: {row}"
        if "remoteness" in row and not self.game.splits:
            assert row["remoteness"] == solver.ending([first], mover)[1], f"{values}: {row}"
        if "best" in row:
            parts = sorted(spelling.position(part) for part in row["best"]["parts"])
            if spelling.shape == "heap":
                options = [sorted(zip(*option)) for option in solver.options(first)]
                assert parts in options, f"{values}: {row} is no move"
                parts = [sum(parts, ())]
            else:
                assert tuple(parts) in solver.options(first, mover), f"{values}: {row} is no move"
            answer = {"win": "loss", "loss": "win", "draw": "draw"}[outcome]
            assert solver.outcome(parts, 1 - mover) == answer, f"{values}: {row} is not best"

    def _search(self, command, engine, *words):
        mover, outcome_only = int(self.rng.random() < 0.15), self.rng.random() < 0.15
        options = [
            f"--engine={engine}",
            *["--first=right"] * mover,
            *["--outcome-only"] * outcome_only,
        ]
        options += ["--method=search"] * (engine != "auto")
        found, said = self._run(command, *words, *options, may_not_know=engine == "native")
        if found is None:
            assert "cannot compile" in said, said
            return [f"{command} {engine}", "native: refused"]
        rows = found.get("rows", [found])
        assert rows
        for row in rows:
            self._check_row(row, row.get("args", self.case.values), mover, outcome_only)
        if engine != "native":
            return [f"{command} {engine}"]
        # An array is tried after the heap kernels, and the trace always says how that went.
        kind = (
            "generator" if "no array" in said else "array" if "an array" in said else "heap kernel"
        )
        return [f"{command} native", f"native: {kind}"]

    def solve(self, engine="auto"):
        return self._search("solve", engine, *self.case.words)

    def table(self, engine="auto"):
        if self.game.row:
            return self.solve(engine)
        size, count = self.case.size, 24 if len(self.game.inputs) == 1 else 4
        ranges = [f"{name}={max(size - count, 0)}..{size}" for name in self.game.inputs]
        return self._search("table", engine, *ranges, *self.fixed)

    def _law_limit(self):
        crowding = max(1, os.getloadavg()[0] / len(os.sched_getaffinity(0)))
        return f"--time-limit={self.law_seconds * crowding:.1f}"

    def solve_by_law(self):
        words = [*self.case.words, "--method=law", self._law_limit()]
        found, _ = self._run("solve", *words, may_not_know=True)
        if found is not None:
            self._check_row(found, self.case.values)
        return ["solve by law", *["solve by law: answered"] * (found is not None)]

    def law(self):
        free = [name for name in self.game.parameters if self.rng.random() < 0.3]
        words = ["heaps=[0..]"] if self.game.row else [f"{name}=0.." for name in self.game.inputs]
        words += [f"{name}=1.." for name in free]
        words += [word for word in self.fixed if word.partition("=")[0] not in free]
        found, _ = self._run("law", *words, self._law_limit(), may_not_know=True)
        if found is None:
            return ["law"]
        assert found["status"] == "proved"
        past = check_law(self.case, found, free)
        return ["law", "law: proved", *["law: solved past its search"] * past]

    def _judge_words(self):
        size = self.case.size
        if self.game.row:
            return [
                "t=1..50",
                "count=1..3",
                f"heaps=[0..{size}]",
                "--input=t; t*(count; heaps[count])",
            ]
        names = self.game.inputs
        ranges = [f"{name}=0..{size}" for name in names]
        return ["t=1..50", *ranges, f"--input=t; t*({' '.join(names)})"]

    def _right_answers(self, text):
        numbers, answers = map(int, text.split()), []
        for _ in range(next(numbers)):
            if self.game.row:
                values = {"heaps": list(itertools.islice(numbers, next(numbers)))}
            else:
                values = {name: next(numbers) for name in self.game.inputs}
            answers.append(_WORDS[self.solver.answer(values)["outcome"]])
        return answers

    def tests(self):
        out = self.folder / f"tests_{self.case.seed}"
        self._run("tests", *self._judge_words(), *self.fixed, "--count=4", "--force", "--out", out)
        inputs = list(out.glob("*.in"))
        assert inputs
        for path in inputs:
            answers = path.with_suffix(".out").read_text().split()
            assert answers == self._right_answers(path.read_text()), path.read_text()
        return ["tests"]

    def emit(self, language=None, method=None):
        language = language or self.rng.choice(("cpp", "python"))
        method = method or self.rng.choice(("search", "search", "auto"))
        words = [*self._judge_words(), *self.fixed, f"--language={language}", f"--method={method}"]
        found, said = self._run("emit", *words, "--time-limit=30", may_not_know=True)
        if found is None:
            # It may decline to translate, but not because what it wrote was wrong.
            assert not any(word in said for word in ("expected", "crash", "error:")), said
            return ["emit"]
        source = self.folder / f"emitted_{self.case.seed}.{'cpp' if language == 'cpp' else 'py'}"
        source.write_text(found["source"])
        command = [sys.executable, "-I", source]
        if language == "cpp":
            command, compiler = [source.with_suffix("")], os.environ.get("CXX", "c++").split()
            subprocess.run([*compiler, "-std=c++17", "-w", source, "-o", *command], check=True)
        size, rows = self.case.size, []
        for low in [0] * 25 + [max(size - 15, 0)] * 25:
            values = list(self.case.random_inputs(low, size).values())
            rows.append([len(values[0]), *values[0]] if self.game.row else values)
        text = "\n".join(" ".join(map(str, row)) for row in [[len(rows)], *rows]) + "\n"
        done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=60)
        assert done.stdout.split() == self._right_answers(text), (text, done.stdout, done.stderr)
        return ["emit", f"emit: {language} by {found['method']}"]
