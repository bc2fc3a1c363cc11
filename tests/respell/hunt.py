"""Hunts for respelt rules files on which grundy and the naive solver disagree.

    python3 tests/respell/hunt.py 1000000..1019999 --processes 2 --out FOLDER

Every file is read by CPython and by the translators that need no C++ compiler (guarded moves, heap
shapes, array plans), whose moves are compared with the naive solver's. Then it goes through one real
command, chosen by its seed from COMMANDS. A share also has its generator compiled, many at a time.

FOLDER keeps a line for each finished seed in results.jsonl, and each failing file, with its commands
and the error, in failures/SEED. Finished seeds are skipped, so the same command resumes a run, and
runs of several ranges may share a folder. The summary covers the range. Exit status 1 means that a
file failed. $GRUNDY names the command; by default it is build/bin/grundy.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import shlex
import sys
import tempfile
import traceback
from collections import Counter
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
if __name__ == "__main__":
    sys.path[:1] = [str(ROOT / "python"), str(ROOT / "tests")]

from respell.cases import Case  # noqa: E402
from respell.commands import Commands  # noqa: E402
from respell.translators import Reading, compiled_together  # noqa: E402

# Each check of commands.py with its arguments, and its weights: for rules with a heap shape, with
# an array plan only, and with neither. A heap shape needs no compiler to run natively, and its laws
# are quick to prove. Nothing can be proved of the last kind. A file takes about 0.12 s in all.
COMMANDS = {
    ("solve", "python"): (18, 35, 35),
    ("solve", "auto"): (18, 40, 40),
    ("table", "python"): (4, 6, 7),
    ("table", "auto"): (4, 8, 9),
    ("solve", "native"): (27, 1.5, 2),
    ("table", "native"): (16, 1.5, 2),
    ("tests",): (3, 3, 3),
    ("law",): (8, 2.5, 0.2),
    ("solve_by_law",): (1.5, 0.4, 0.1),
    ("emit",): (0.5, 0.5, 0.5),
}
COMPILED_SHARE = 0.06
_BATCH = 100


def processor_seconds():
    return sum(os.times()[:4])


class Trial:
    """One seed. `met` names what it went through, and `errors` what went wrong."""

    def __init__(self, seed, folder, program, environment):
        self.case, self.met, self.errors, self.seconds = Case(seed), [], [], Counter()
        self.case.write(folder)
        self.commands = Commands(self.case, program, folder, environment)
        self.reading = self.attempt("reading", lambda: Reading(self.case, folder))

    def attempt(self, name, check):
        began = processor_seconds()
        try:
            return check()
        except Exception:
            self.errors.append(traceback.format_exc())
            return None
        finally:
            self.seconds[name] += processor_seconds() - began

    def read(self):
        for name in ("cpython", "guarded_moves", "heap_shape", "array_plan"):
            if self.reading and self.attempt("reading", getattr(self.reading, name)):
                self.met.append(f"moves: {name.replace('_', ' ')}")

    def run(self, name, *arguments):
        check = partial(getattr(self.commands, name), *arguments)
        self.met += self.attempt(" ".join((name, *arguments)), check) or []

    def keep(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.case.write(folder)
        lines = [shlex.join(["grundy", *words]) for words in self.commands.history]
        (folder / "error.txt").write_text("\n".join([*lines, *self.errors]))


def check_generators(trials, path):
    """Compiles the generators of these trials as one library, and compares their moves."""
    sources = {}
    for trial in trials:
        trial.met.append("generator")
        if trial.reading and (source := trial.attempt("generator", trial.reading.generator_source)):
            sources[trial] = source
    if not sources:
        return
    entries = next(iter(sources)).attempt(
        "generator", partial(compiled_together, [*sources.values()], path)
    )
    for trial, entry in zip(sources, entries or ()):
        if trial.attempt("generator", partial(trial.reading.generator, entry)):
            trial.met.append("generator: compiled")


def _run_batch(seeds, options):
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "GRUNDY_CACHE": f"{folder}/cache"}
        os.environ.update(environment)
        trials, compiled = [], []
        for seed in seeds:
            trial, rng = Trial(seed, folder, options.grundy, environment), random.Random(seed)
            trial.read()
            column = 2 - sum(f"moves: {kind}" in trial.met for kind in ("heap shape", "array plan"))
            choices = [each for each in COMMANDS if options.only in (None, *each)]
            if choices:
                trial.run(*rng.choices(choices, [COMMANDS[each][column] for each in choices])[0])
            trials.append(trial)
            if rng.random() < {None: COMPILED_SHARE, "generator": 1}.get(options.only, 0):
                compiled.append(trial)
        check_generators(compiled, Path(folder) / "generators.so")
    for trial in trials:
        if trial.errors:
            trial.keep(options.out / "failures" / str(trial.case.seed))
    return [
        {"seed": t.case.seed, "met": t.met, "failed": bool(t.errors), "seconds": dict(t.seconds)}
        for t in trials
    ]


def _summarise(records, out):
    met, seconds = Counter(), Counter()
    for record in records:
        met.update(record["met"])
        seconds.update(record["seconds"])
    print(f"{len(records)} files, {sum(seconds.values()):.0f} s of processor time")
    for name, count in sorted(met.items()):
        spent = seconds.get(name.replace(" by ", "_by_"))
        print(f"{count:8}  {name}" + (f" ({spent:.0f} s)" if spent else ""))
    failed = sorted(record["seed"] for record in records if record["failed"])
    print(f"{len(failed)} failed" + (f", kept in {out / 'failures'}: {failed}" if failed else ""))
    return bool(failed)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("seeds", help="FIRST..LAST, both included")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--processes", type=int, default=1)
    only = sorted({"reading", "generator", *(word for each in COMMANDS for word in each)})
    parser.add_argument("--only", choices=only, help="give every file this check, after reading it")
    options = parser.parse_args()
    options.grundy = os.path.abspath(os.environ.get("GRUNDY", ROOT / "build/bin/grundy"))
    first, _, last = options.seeds.partition("..")
    seeds = range(int(first), int(last or first) + 1)

    options.out.mkdir(parents=True, exist_ok=True)
    with open(options.out / "results.jsonl", "a+") as log:
        log.seek(0)
        records = {record["seed"]: record for record in map(json.loads, log)}
        left = [seed for seed in seeds if seed not in records]
        size = _BATCH if options.only in (None, "reading", "generator") else _BATCH // 10
        batches = [left[place : place + size] for place in range(0, len(left), size)]
        # A new process for each batch, as rules files and libraries stay loaded.
        with multiprocessing.get_context("fork").Pool(
            options.processes, maxtasksperchild=1
        ) as pool:
            for batch in pool.imap_unordered(partial(_run_batch, options=options), batches):
                log.write("".join(json.dumps(record) + "\n" for record in batch))
                log.flush()
                records.update((record["seed"], record) for record in batch)
                failed = [record["seed"] for record in batch if record["failed"]]
                print(
                    f"{batch[0]['seed']}..{batch[-1]['seed']}:", failed or "agree", file=sys.stderr
                )
    return _summarise([records[seed] for seed in seeds], options.out)


if __name__ == "__main__":
    sys.exit(main())
