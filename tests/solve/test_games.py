"""Real games, against official samples and brute force, in CPython."""

import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent.parent / "games").glob("*.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_game(grundy, path):
    for case in json.loads(path.read_text())["cases"]:
        words = [f"{name}={value!r}" for name, value in case["args"].items()]
        words += [*case.get("flags", []), "--engine=python", "--method=search"]
        got = grundy.json("solve", path.with_suffix(".py"), *words)
        assert {key: got.get(key) for key in case["expect"]} == case["expect"], words


@pytest.mark.parametrize(
    ("words", "positions"),
    [
        (["tic_tac_toe"], 5478),  # OpenSpiel's count
        (["chomp", "width=4", "height=3"], 34),  # the staircases in a 4 by 3 box, but the empty one
        (["nim", "heaps=[2,3,4]"], 3 * 4 * 5),
    ],
)
def test_position_counts(grundy, games, words, positions):
    got = grundy.json("solve", games / f"{words[0]}.py", *words[1:], "--engine=python")
    assert got["positions"] == positions
