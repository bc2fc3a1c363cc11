"""Probes reach both sides of each branch, and stay cheap where the rules do not."""

import textwrap

import pytest

from grundy.detail.check.probes import Probes
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game


def probes_of(source, start):
    found = Probes(Game(RulesFile("rules.py", textwrap.dedent(source)), {}))
    found.add_around_branches([start], 16_000)
    return list(found.found.values())


@pytest.mark.parametrize(
    "condition",
    [
        "a == 10**9 + 7",
        "a % 30011 == 30010",
        "a // 1000 == 777",
        "a * a == 1018081",
        "a > 12345 and b == 2 * a + 7",
        "a > 5000 and a % 97 == 13",
        "100 * a < b < 100 * a + 2 and a > 50",
        "(a, b) == (314, 2718)",
        "a // 2 in RARE",
        "TABLE.get(a + b)",
        "not (a - 4242)",
        "min(a, 99999) != a",
        "helper(a)",
    ],
)
def test_a_rare_branch_is_taken_and_not_taken(condition):
    source = f"""
        RARE = set(range(30000, 30101))
        TABLE = {{77777: 1}}
        def helper(n):
            return 3 * n + 1 == 90001
        def moves(a, b):
            return [(0, 0)] if {condition} else []
    """
    assert {len(probe.options) for probe in probes_of(source, (3, 4))} == {0, 1}


def test_a_branch_with_many_moves_is_listed():
    source = "def moves(n):\n    return range(n) if n > 50000 else []"
    assert max(len(probe.options) for probe in probes_of(source, (3,))) > 50000


@pytest.mark.parametrize(
    "body",
    [
        "while n > 20: pass",
        "sum(range(n ** 9))",
        "2 ** (n * n * n * n)",
        "while n % 2: n += 2",
        "sum(map(sum, product((1, 3), repeat=abs(n))))",
        "list(product((0, 1), repeat=abs(n)))",
        "pow(3, abs(n) ** 3)",
    ],
)
def test_costly_positions_are_left_out(body):
    probes = probes_of(
        f"from itertools import product\ndef moves(n):\n    {body}\n    return []", (0,)
    )
    assert probes and all(not probe.raises for probe in probes)
