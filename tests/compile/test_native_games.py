"""Every real game compiles, and native code gives its known answers."""

import json
from pathlib import Path

import pytest

GAMES = Path(__file__).resolve().parent.parent / "games"


@pytest.mark.parametrize("name", sorted(path.stem for path in GAMES.glob("*.json")))
def test_a_real_game_is_solved_natively(grundy, name):
    for case in json.loads((GAMES / f"{name}.json").read_text())["cases"][::-3]:
        words = [f"{key}={value!r}" for key, value in case["args"].items()] + case.get("flags", [])
        got = grundy.json(
            "solve", GAMES / f"{name}.py", *words, "--engine=native", "--method=search"
        )
        assert {key: got.get(key) for key in case["expect"]} == case["expect"], words
        assert got["engine"] == "native"
