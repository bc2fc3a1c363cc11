"""Dataclasses, named tuples, enums and numpy values in positions."""

import sys

import pytest

# Each is Nim with the two heaps a and b, and the JSON of its position (2, 2).
NIMS = {
    "dataclass": (
        """
        from dataclasses import dataclass, replace
        @dataclass(frozen=True)
        class State:
            a: int
            b: int
            def children(self):
                yield from (replace(self, a=a) for a in range(self.a))
                yield from (State(self.a, b) for b in range(self.b))
        start = State
        def moves(s): return s.children()
        """,
        {"a": 2, "b": 2},
    ),
    "named tuple": (
        """
        from collections import namedtuple
        State = namedtuple("Heaps", "a b")
        def start(a, b): return State(a, b)
        def moves(s):
            return [s._replace(a=a) for a in range(s.a)] + [s._replace(b=b) for b in range(s[1])]
        """,
        [2, 2],
    ),
    "enum": (
        """
        import enum
        Size = enum.Enum("Size", "ZERO ONE TWO THREE", start=0)
        def start(a, b): return Size(a), Size(b)
        def moves(s):
            for i in (0, 1):
                if s[i] is not Size.ZERO:
                    for size in range(s[i].value):
                        yield s[:i] + (Size(size),) + s[i + 1:]
        """,
        ["TWO", "TWO"],
    ),
    "list in a dataclass": (
        """
        from dataclasses import dataclass
        @dataclass
        class State:
            heaps: list
            def __post_init__(self): self.count = len(self.heaps)
        def start(a, b): return State([a, b])
        def moves(s):
            for i in range(s.count):
                for size in range(s.heaps[i]):
                    yield State(s.heaps[:i] + [size] + s.heaps[i + 1:])
        """,
        {"heaps": [2, 2], "count": 2},
    ),
    "array": (
        """
        import numpy as np
        def start(a, b): return np.array([[a, b]], dtype=np.uint8)
        def moves(s):
            assert s.dtype == np.uint8 and s.shape == (1, 2)
            for i in np.flatnonzero(s):
                for size in range(s[0, i]):
                    after = s.copy()
                    after[0, i] = size
                    yield after
        """,
        [[2, 2]],
    ),
    "scalars": (
        """
        import numpy as np
        def start(a, b): return np.int64(a), np.int64(b)
        def moves(s):
            return [(a, s[1]) for a in np.arange(s[0].item())] + [(s[0], b) for b in np.arange(s[1])]
        """,
        [2, 2],
    ),
}


@pytest.fixture(params=NIMS)
def nim(request, grundy):
    source, balanced = NIMS[request.param]
    if "numpy" in source:
        pytest.importorskip("numpy")
    return grundy.rules(source), balanced


def test_solve_table_and_sums(grundy, nim):
    rules, balanced = nim
    got = grundy.json("solve", rules, "a=2", "b=3")
    assert (got["grundy"], got["best"]["parts"]) == (1, [[balanced]])
    rows = grundy.json("table", rules, "a=0..3", "b=0..3")["rows"]
    assert [row["grundy"] for row in rows] == [a ^ b for a in range(4) for b in range(4)]
    both = ["a=2", "b=3", "+", "a=1", "b=3"]
    assert grundy.json("solve", rules, *both, "--line")["grundy"] == 1 ^ 2
    assert "cannot compile" in grundy.error(
        "solve", rules, "a=2", "b=3", "--engine=native", status=3
    )


def test_a_law_over_the_names_of_start(grundy):
    law = grundy.json("law", grundy.rules(NIMS["dataclass"][0]), "a=0..9", "b=0..9")
    claims = {}
    exec(law["python"], claims)
    assert all(bool(claims["claim_wins"](a, b)) == (a != b) for a in range(10) for b in range(10))


def test_play_shows_a_dataclass_and_takes_its_fields(grundy):
    rules = grundy.rules(NIMS["dataclass"][0] + "def show(s): return f'<{s.a}|{s.b}>'")
    text = grundy.text("play", rules, "a=2", "b=3", input="a=2 b=2\nquit\n")
    assert "<2|3>" in text and "s=State(a=1, b=2)" in text and "<1|2>" in text


def test_equal_values_of_different_classes_are_different_positions(grundy):
    rules = grundy.rules("""
        from typing import NamedTuple
        from enum import IntEnum
        class Dead(NamedTuple): n: int
        class Live(NamedTuple): n: int
        class Size(IntEnum): TWO = 2
        def moves(s="root"):
            if s == "root": return [Dead(1), Live(1), 2, Size.TWO]
            if isinstance(s, Live): return [Dead(1)]
            if s is Size.TWO: return [Dead(1), Live(1)]
    """)
    assert grundy.json("solve", rules)["grundy"] == 3


def test_every_hook_gets_the_instances_of_its_own_run(grundy):
    rules = grundy.rules("""
        from enum import Enum
        from dataclasses import dataclass
        from grundy import split
        k = 1
        class Turn(Enum): A = 1
        @dataclass(frozen=True)
        class Heap:
            n: int
            def smaller(self): return [Heap(self.n - t) for t in range(1, min(k, self.n) + 1)]
        def start(n): return split((frozenset([Heap(n)]), Turn.A), (frozenset([Heap(0)]), Turn.A))
        def moves(heaps, turn):
            assert turn is Turn.A
            return [({after}, turn) for heap in heaps for after in heap.smaller()]
        def canonical(heaps, turn): return {Heap(heap.n) for heap in heaps}, Turn(turn.value)
    """)
    assert grundy.json("solve", rules, "n=5", "k=1", "+", "n=5", "k=2")["grundy"] == 1 ^ 2
    rows = grundy.json("table", rules, "k=1..3", "n=6")["rows"]
    assert [row["grundy"] for row in rows] == [0, 0, 2]


def test_chomp_on_an_array(grundy):
    pytest.importorskip("numpy")
    rules = grundy.rules("""
        import numpy as np
        def start(r, c): return np.zeros((r, c))
        def moves(board):
            for i, j in zip(*np.where(board == 0)):
                after = board.copy()
                after[i:, j:] = 1
                if after[0, 0] == 0:
                    yield after
    """)
    got = grundy.json("solve", rules, "r=2", "c=3")
    assert (got["grundy"], got["best"]["choice"]) == (4, {"i": 1, "j": 2})


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_the_python_of_an_active_environment_is_used(grundy, variable):
    python = grundy.folder / "environment/bin/python3"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nHEAP=7 exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    rules = grundy.rules("import os\ndef moves(n=int(os.environ['HEAP'])): return range(n)")
    env = {"GRUNDY_PYTHON": "", "VIRTUAL_ENV": "", variable: str(python.parent.parent)}
    assert grundy.json("solve", rules, env=env)["grundy"] == 7
