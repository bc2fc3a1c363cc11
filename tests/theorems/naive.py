"""Runs the command on a game, and compares what it says with a plain search of the same text."""

import functools
import itertools
import json
import textwrap
from pathlib import Path

GAMES = Path(__file__).resolve().parent.parent / "games"


def source(game):
    """The text of a game of the corpus, or `game` itself if that is text."""
    return textwrap.dedent(game) if "def " in game else (GAMES / f"{game}.py").read_text()


def far_cases(game):
    return json.loads((GAMES / f"{game}.json").read_text())["law"]["far"]


def run(text, parameters):
    names = {}
    exec(text, names)
    names.update(parameters)
    return names


def frozen(position):
    return tuple(position) if isinstance(position, list) else position


class Search:
    """Of rules whose moves do not split. A position is the tuple of the arguments of `moves`."""

    def __init__(self, game, **parameters):
        self._moves = run(source(game), parameters)["moves"]
        self.grundy = functools.cache(self._grundy)
        self.wins_misere = functools.cache(self._wins_misere)

    def options(self, position):
        found = map(frozen, self._moves(*position) or ())
        return [option if len(position) > 1 else (option,) for option in found]

    def _grundy(self, position):
        seen = {self.grundy(option) for option in self.options(position)}
        return next(value for value in itertools.count() if value not in seen)

    def _wins_misere(self, position):
        options = self.options(position)
        return not options or not all(map(self.wins_misere, options))


def law_of(grundy, game, *words):
    """What `law` reports, whatever its status."""
    done = grundy.run("law", "--json", grundy.rules(source(game)), *words)
    assert done.returncode in (0, 3), done.stderr
    return json.loads(done.stdout)


def claim_of(law, kind="grundy", **parameters):
    assert law["status"] == "proved", law["account"]
    text = law["python"] if f"claim_{kind}" in law["python"] else law["python_grundy"]
    return run(text, parameters)[f"claim_{kind}"]


def solved(grundy, game, *flags, **values):
    """The answer from a proved law."""
    words = [f"{name}={value}" for name, value in values.items()]
    answer = grundy.json("solve", grundy.rules(source(game)), *words, "--method=law", *flags)
    assert answer["method"] == "law"
    return answer


def best_position(answer):
    (part,) = answer["best"]["parts"]
    return tuple(map(frozen, part))


def short_lists(items=(0, 1, 2, 3, 5), longest=3):
    return [x for size in range(longest + 1) for x in itertools.product(items, repeat=size)]
