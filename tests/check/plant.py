"""Plants faults in grundy's translators, and counts those that the run-time check catches.

    python3 tests/check/plant.py 0..399

Each seed gives a respelt game, a translator and a slip. The fault counts if the translator accepts
the misread rules, and if their moves differ from the true ones at a position that the game's own
description singles out or that play reaches. An array's loop has no moves to compare, so there a
value must differ. $GRUNDY names the command; by default it is build/bin/grundy.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
if __name__ == "__main__":
    sys.path[:1] = [str(ROOT / "python"), str(ROOT / "tests")]

from check.mutants import KINDS, mutant  # noqa: E402
from respell.cases import Case  # noqa: E402

from grundy.detail.rules.errors import BadInput  # noqa: E402
from grundy.detail.rules.file import RulesFile  # noqa: E402
from grundy.detail.rules.game import Game  # noqa: E402
from grundy.detail.rules.time_slice import time_slice  # noqa: E402

TRANSLATORS = ("heap shape", "array plan", "array loop", "compiled code", "guarded moves")
FAULT = "fault worth reporting"


def planted(translator, misread):
    """The environment in which `translator` reads the file `misread`."""
    return {
        "PLANTED": f"{translator}:{misread}",
        "PYTHONPATH": str(Path(__file__).parent / "planted"),
    }


def planted_for_solving(program, translator, folder, words):
    """The same for misread.py in `folder`, with a compiler and a cache. `words` follow the GAME."""
    environment = {**planted(translator, "misread.py"), "CXX": "c++ -O0"}
    environment["GRUNDY_CACHE"] = f"{folder}/cache"
    if translator == "array loop":
        script = Path(__file__).parent / "planted/compiler.py"
        environment["CXX"] = f"{sys.executable} -IS {script} {folder}/misread.loop c++ -O0"
        command = [program, "solve", "misread.py", *words, "--engine=native"]
        subprocess.run(command, cwd=folder, env={**os.environ, **environment}, capture_output=True)
        if not Path(folder, "misread.loop").exists():
            environment["CXX"] = "false"
    return environment


def _view(game, position, player):
    result = game.result(position)
    options = () if result else islice(game.options(position, player), 5000)
    return result, {tuple(sorted(parts, key=repr)) for parts, _, _ in options}


def moves_differ(case, path, text):
    """Whether `text` is another game. One that raises errors or runs for ever does not count."""
    true, wrong = (
        Game(RulesFile(path, each), case.parameters) for each in (case.files[case.rules], text)
    )
    positions = list(true.start(case.values))
    if type(positions[0][0]) is int and true.arity == len(case.positions()[0]):
        positions += case.positions()
    seen, differs = set(positions), False
    with time_slice(0.3):
        for position in islice(positions, 600):
            for player in case.players:
                view = _view(true, position, player)
                differs |= view != _view(wrong, position, player)
                fresh = {part for parts in view[1] for part in parts} - seen
                positions += sorted(fresh, key=repr)
                seen |= fresh
        return differs
    return False


def _answer(program, rules, words, folder):
    words = [program, "solve", rules, *words, "--json", "--engine=python", "--time-limit=5"]
    said = subprocess.run(words, cwd=folder, capture_output=True, text=True).stdout
    return said.partition('"best"')[0].partition('"positions"')[0]


def trial(program, seed, translator):
    """Whether the fault was caught, and the slip; None if the seed gives no fault that counts."""
    case, rng = Case(seed), random.Random(seed)
    kind = rng.choice(KINDS)
    text = mutant(case.files[case.rules], kind, rng)
    with tempfile.TemporaryDirectory() as folder:
        case.write(folder)
        try:
            if text is None or not moves_differ(case, f"{folder}/{case.rules}", text):
                return None
        except BadInput:
            return None
        Path(folder, "misread.py").write_text(text)
        if translator == "array loop":
            answers = {
                _answer(program, each, case.words, folder) for each in (case.rules, "misread.py")
            }
            if len(answers) < 2 or "" in answers:
                return None
        words = ["solve", case.rules, *case.words, "--engine=native", "--method=search"]
        environment = {**os.environ, **planted_for_solving(program, translator, folder, words[2:])}
        if translator == "guarded moves":
            words = [Path(__file__).parent / "lower_once.py", case.rules, repr(case.values)]
            program = sys.executable
        done = subprocess.run(
            [program, *words], cwd=folder, env=environment, capture_output=True, text=True
        )
    caught = FAULT in done.stderr
    used = "planted" in done.stderr and done.returncode == 0
    return (caught, kind) if caught or used else None


def main():
    first, last = map(int, sys.argv[1].split(".."))
    program = str(Path(os.environ.get("GRUNDY", ROOT / "build/bin/grundy")).resolve())
    counts, caught = Counter(), Counter()
    for seed in range(first, last + 1):
        for translator in sys.argv[2:] or ("heap shape", TRANSLATORS[1 + seed % 4]):
            if found := trial(program, seed, translator):
                for key in (translator, found[1], "all"):
                    counts[key] += 1
                    caught[key] += found[0]
                if not found[0]:
                    print(f"missed: seed {seed}, {translator}, {found[1]}", flush=True)
    for key in (*TRANSLATORS, *KINDS, "all"):
        print(f"{key:18}{caught[key]:4} of {counts[key]}")


if __name__ == "__main__":
    main()
