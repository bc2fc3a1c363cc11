"""The small solver behind the tables agrees with the known answers of the test games."""

from __future__ import annotations

import json
from pathlib import Path

import pytest

from grundy.detail.law.question import Question
from grundy.detail.law.tables import Tables, TooLarge
from grundy.detail.rules import catalog
from grundy.detail.rules.file import RulesFile

GAMES = Path(__file__).parents[1] / "games"


def test_small_cases_of_every_game_get_their_known_answers() -> None:
    compared = 0
    for path in sorted(GAMES.glob("*.json")):
        rules = catalog.load(str(path.with_suffix(".py")))
        for case in json.loads(path.read_text())["cases"]:
            flags = " ".join(case.get("flags", []))
            first = "right" if "right" in flags else "left"
            question = Question(rules, (), case["args"], "--misere" in flags, first)
            try:
                verdict = Tables(question).verdict({}, limit=6000)
            except TooLarge:
                continue
            assert verdict is not None
            for key, value in verdict._asdict().items():
                assert case["expect"].get(key, value) == value, (path.name, case)
            compared += 1
    assert compared > 250


@pytest.mark.parametrize(
    ("endless", "outcomes"),
    [("draw", ["draw", "draw"]), ("left", ["win", "draw"]), ("right", ["draw", "win"])],
)
def test_a_player_chooses_between_endless_play_and_a_declared_draw(
    endless: str, outcomes: list[str]
) -> None:
    source = f"""
endless = "{endless}"
def result(n):
    return "draw" if n == 0 else None
def moves(n):
    return [1, 0] if n == 2 else [1]
"""
    search = Tables(Question(RulesFile("loop.py", source), ())).search({})
    assert [search.value((2,), player).outcome for player in (0, 1)] == outcomes


def test_an_endless_supply_of_positions_is_too_large() -> None:
    rules = RulesFile("up.py", "def moves(n):\n    yield n + 1\n")
    with pytest.raises(TooLarge):
        Tables(Question(rules, ())).verdict({"n": 0}, limit=1000)
