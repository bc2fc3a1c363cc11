"""However a game is spelt, every translator and command agrees with the naive solver.

This is a short run. hunt.py makes long ones.
"""

from collections import Counter

import pytest
from respell.cases import Case
from respell.games import Game, Listed, Move, Span
from respell.hunt import Trial, check_generators
from respell.laws import check_law
from respell.naive import Solver


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, cache):
    monkeypatch.setenv("GRUNDY_CACHE", str(cache))


def read(seed, folder, grundy=None):
    trial = Trial(seed, folder, grundy and grundy.program, grundy.environment if grundy else {})
    trial.read()
    return trial


def met_by(trials):
    for trial in trials:
        assert not trial.errors, "\n".join([*trial.case.files.values(), *trial.errors])
    return Counter(name for trial in trials for name in trial.met)


def heap_game(*moves, misere=False):
    return Game(("n",), {}, moves, None, (), misere, "", None, False, len(moves) > 1, True, ())


def test_the_naive_solver_gives_known_values():
    def pins(take):
        rest = ("-", "n", take)
        return Move((("i",), (("-", rest, "i"),)), loops=(Span("i", 0, rest),))

    kayles = Solver(heap_game(pins(1), pins(2)), {})
    assert [kayles.nimber((n,)) for n in range(12)] == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    take = Move(((("-", "n", "t"),),), loops=(Listed("t", (1, 2)),), keep=("<=", "t", "n"))
    misere = Solver(heap_game(take, misere=True), {})
    assert [n for n in range(11) if misere.outcome([(n,)]) == "loss"] == [1, 4, 7, 10]


def test_a_false_law_is_noticed():
    with pytest.raises(AssertionError, match="a false law"):
        check_law(Case(0), {"python": "def claim_outcome(): return 'draw'"}, [])


def test_translators_read_every_spelling_rightly(tmp_path):
    trials = [read(seed, tmp_path) for seed in range(0, 450, 3)]
    check_generators(trials[:12], tmp_path / "generators.so")
    met = met_by(trials)
    assert met["moves: cpython"] == len(trials)
    assert min(met["moves: guarded moves"], met["moves: array plan"]) > len(trials) / 2
    assert met["moves: heap shape"] > 15 and met["generator: compiled"] > 5


@pytest.mark.parametrize(
    ("command", "engine", "first"),
    [
        ("solve", "python", 1000),
        ("solve", "auto", 1100),
        ("table", "python", 1200),
        ("table", "auto", 1300),
    ],
)
def test_searches(grundy, command, engine, first):
    trials = [read(seed, grundy.folder, grundy) for seed in range(first, first + 20, 4)]
    for trial in trials:
        trial.run(command, engine)
    met_by(trials)


@pytest.mark.parametrize(
    ("translators", "check", "wanted", "count"),
    [
        (4, ("table", "native"), "native: heap kernel", 3),
        (3, ("table", "native"), "native: array", 2),
        (1, ("table", "native"), "native: generator", 1),
        (4, ("law",), "law: solved past its search", 2),
        (3, ("tests",), "tests", 2),
        (3, ("emit", "python", "search"), "emit: python by search", 1),
        (3, ("emit", "cpp", "search"), "emit: cpp by search", 1),
    ],
)
def test_each_path_is_reached_and_agrees(grundy, translators, check, wanted, count):
    """Takes files that so many of the readings accept: 1 is CPython alone, and 4 a heap shape."""
    trials = []
    for seed in range(2000, 2400, 4):
        trial = read(seed, grundy.folder, grundy)
        if len(trial.met) == translators or trial.errors:
            trial.commands.law_seconds = 3
            trial.run(*check)
            trials.append(trial)
        if met_by(trials)[wanted] == count:
            return
    pytest.fail(f"too few files reach '{wanted}'")
