"""Iterators and callbacks see containers, and each other, at the moment that CPython's do."""

import textwrap

import pytest
from compile.twin import Twin

HEADER = "import math\nfrom itertools import product, repeat, zip_longest\ndef moves(n):\n"

SAME = """
rows = [[1, 2], [3]]
pairs = product(*rows)
rows[0].append(n)
yield sum(map(sum, pairs))
seen = {0}
seen.update(len(seen) for _ in range(n))
yield 100 + len(seen)
seen.difference_update(len(seen) - 1 for _ in range(n))
yield 200 + len(seen)
row = [2, 2, n]
row.sort(key=row.count)
yield 300 + row[0]
def root(a, key=lambda math: math):
    return math.isqrt(a)
yield root(n)
"""

LEFT_TO_CPYTHON = [
    "def f(g=iter(range(5))):\n    return next(g)\nyield f() + f()",
    "yield sum(sum(g) for g in repeat(iter([1, 2]), 2))",
    "a = [1]\nfor x, _ in zip_longest(a, [1]):\n    a += [n] * (len(a) < 3)\n    yield x",
    "a = [1]\nfor row in zip(*[a, a]):\n    a += [n] * (len(a) < 3)\n    yield row[0]",
]


def verdicts(body, folder):
    twin = Twin(HEADER + textwrap.indent(body, "    "), [(1,)], folder)
    return {twin.compare((n,)) for n in range(5)}


def test_native_code_sees_what_cpython_sees(tmp_path):
    assert verdicts(SAME, tmp_path) == {"same"}


def test_a_container_resized_under_a_waiting_iterator_is_an_error(tmp_path):
    iterators = (
        "(k for k in d)",
        "iter(d.values())",
        "map(abs, s)",
        "enumerate(d)",
        "filter(abs, d)",
    )
    body = "d, s = {1: 2}, {1}\n" + "".join(
        f"if n == {n}:\n    g = {made}\n    d[5] = 1\n    s.add(5)\n    yield len(list(g))\n"
        for n, made in enumerate(iterators)
    )
    assert verdicts(body, tmp_path) == {"error"}


@pytest.mark.parametrize("body", LEFT_TO_CPYTHON)
def test_what_cannot_be_resumed_is_left_to_cpython(body, tmp_path):
    assert verdicts(body, tmp_path) == {"unsupported"}
