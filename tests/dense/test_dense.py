"""Arrays against the general search in CPython, at every point of a table."""

import json
import os

import pytest
from dense.random_games import random_game

SEEDS = range(*map(int, os.environ.get("GRUNDY_DENSE_SEEDS", "0 7").split()))


def answers(grundy, command, *words, env=None):
    """The keys that no engine may change, row by row, and what the run said of arrays."""
    environment = {"GRUNDY_TRACE": "1", **(env or {})}
    done = grundy.run(command, *words, "--json", "--method", "search", env=environment)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    rows = found.get("rows", [found])
    for row in rows:
        row.pop("positions", None)
        row.pop("engine", None)
    return rows, done.stderr


def check(grundy, source, *words, command="table", env=None):
    """Arrays alone must give CPython's answers. Returns the trace."""
    rules = grundy.rules(source)
    expected, _ = answers(grundy, command, rules, *words, "--engine", "python")
    rows, trace = answers(grundy, command, rules, *words, "--engine", "native", env=env)
    assert "filling an array" in trace and "no array" not in trace, trace
    assert len(rows) == len(expected) > 0
    for row, wanted in zip(rows, expected):
        assert row == wanted
    return trace


@pytest.mark.parametrize("seed", SEEDS)
def test_random_games(grundy, seed):
    source, words = random_game(seed)
    print(source)
    check(grundy, source, *words)
