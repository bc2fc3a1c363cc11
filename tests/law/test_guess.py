"""Each shape of law is guessed from its rules, and is right far beyond the tables."""

import json
from pathlib import Path

import pytest

from grundy.detail.law.evaluation import as_verdict, claimed
from grundy.detail.law.guess import Guesser
from grundy.detail.law.guess.formula import SELF, Formula
from grundy.detail.law.guess.tidy import as_claim
from grundy.detail.law.question import Question
from grundy.detail.law.tables import Tables
from grundy.detail.rules.domain import Domain
from grundy.detail.rules.file import RulesFile

GAMES = Path(__file__).parents[1] / "games"


def guessed(source, ranges, kind, thorough, misere=False):
    rules = RulesFile("rules.py", source)
    question = Question.from_domain(rules, Domain(rules, ranges.split()), misere=misere)
    return next(Guesser(Tables(question)).claims(kind, thorough))


@pytest.mark.parametrize(
    ("game", "ranges", "kind", "thorough"),
    [
        ("at_take_two_give_one", "x=0.. y=0..", "wins", False),
        ("cf_not_the_same_pile", "piles=[1..]", "wins", True),
        ("cf_one_coin_or_half", "n=0..", "score", True),
        ("cf_pawn_race", "xp=0.. yp=0.. xv=0.. yv=0..", "wins", True),
        ("cf_token_in_circle", "d=1.. k=1..", "wins", True),
        ("cutcake", "rows=1.. cols=1..", "wins", False),
        ("fibonacci_nim", "n=2..", "wins", True),
        ("mock_turtles", "heads=[0..]", "grundy", False),
        ("multiplication_game", "n=2..", "wins", True),
        ("staircase_nim", "balls=[0..]", "grundy", False),
        ("take_at_most_half", "n=1..", "grundy", False),
        ("wythoff", "a=0.. b=0..", "wins", True),
    ],
)
def test_a_guess_gives_the_known_answers_far_out(game, ranges, kind, thorough):
    claim = guessed((GAMES / f"{game}.py").read_text(), ranges, kind, thorough)
    for case in json.loads((GAMES / f"{game}.json").read_text())["law"]["far"]:
        verdict = as_verdict(kind, claimed(claim, case["args"], case["args"]))._asdict()
        told = {key: value for key, value in verdict.items() if value is not None}
        assert told == {key: case["expect"][key] for key in told}, claim.source


def test_a_deep_recurrence_runs_as_a_loop():
    claim = guessed((GAMES / "at_take_up_to_a_kth.py").read_text(), "x=0.. k=1..", "grundy", True)
    piles = [(937614956, 1000000), (953701910, 31623)]
    first, second = (claimed(claim, {}, {"x": x, "k": k}) for x, k in piles)
    assert first ^ second == 1315


def test_misere_nim_needs_a_case_on_the_largest_heap():
    claim = guessed((GAMES / "nim.py").read_text(), "heaps=[0..]", "wins", True, misere=True)
    losses = [[1] * 31, [1, 2, 3], [10**18, 10**18, 1, 1]]
    wins = [[1] * 30, [1, 2, 4, 6], [10**18, 1], []]
    for heaps in losses + wins:
        assert claimed(claim, {}, {"heaps": heaps}) == (heaps in wins), claim.source


def test_euclids_game_turns_on_the_golden_ratio():
    source = """
def moves(a, b):
    if a and b:
        for left in range(max(a, b) % min(a, b), max(a, b), min(a, b)):
            yield left, min(a, b)
"""
    claim = guessed(source, "a=1.. b=1..", "wins", True)
    for b, wins in ((1618033988749894848, False), (1618033988749894849, True), (10**18, True)):
        assert claimed(claim, {}, {"a": 10**18, "b": b}) == wins


@pytest.mark.parametrize(
    ("losing", "near", "far"),
    [
        ("isqrt(n) ** 2 == n", 10**18 + 1, 10**18),
        ("isqrt(8 * n + 1) ** 2 == 8 * n + 1", 10**18, 10**9 * (10**9 + 1) // 2),
        ("n in [3**i for i in range(9)]", 3**40 + 1, 3**40),
        ("isqrt(2 * (isqrt(n * n // 2) + 1) ** 2) == n", 1414213562373095046, 1414213562373095048),
    ],
)
def test_sequences_of_losing_numbers_are_continued(losing, near, far):
    source = f"""
from math import isqrt
def result(n):
    return "loss" if {losing} else "win"
def moves(n):
    return []
"""
    claim = guessed(source, "n=1..", "wins", True)
    assert [claimed(claim, {}, {"n": n}) for n in (near, far)] == [True, False], claim.source


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("return n % 9 // (m + 1) == 0", "def claim_grundy(n):\n    return n % 9 <= m\n"),
        ("return ((n % ((m + 1) + 1)) - 1) + 1", "def claim_grundy(n):\n    return n % (m + 2)\n"),
        (
            "if n % (m + 1) == m:\n    return 3\nreturn n % (m + 1) % 3",
            "def claim_grundy(n):\n    rest = n % (m + 1)\n    if rest == m:\n        return 3\n"
            "    return rest % 3\n",
        ),
        (
            f"if n % 2 == 0:\n    return n // 2\nreturn {SELF}(n // 2, m)",
            "def claim_grundy(n):\n    while n % 2 != 0:\n        n = n // 2\n    return n // 2\n",
        ),
    ],
)
def test_formulas_are_written_as_a_person_would(body, text):
    assert as_claim(Formula(body, 0), "grundy", ("n", "m"), {"m"}).source == text
