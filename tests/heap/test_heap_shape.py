"""A recognised shape must give exactly the moves that CPython gives."""

import random
import textwrap
from itertools import count

import pytest
from respell.reader import read_heaps

from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game
from grundy.detail.rules.heap_code import rules_source

HEAD = "from math import isqrt\nfrom grundy import split\n\ndef moves(n):\n"


@pytest.fixture
def rules(tmp_path):
    """Writes a new file for each body of `moves`, and gives its path."""
    numbers = count()

    def write(body):
        path = tmp_path / f"rules{next(numbers)}.py"
        path.write_text(HEAD + textwrap.indent(body, "    ") + "\n")
        return path

    return write


def is_recognised_exactly(name, source, heaps):
    """False if it has no shape."""
    shape = read_heaps(name, {}, heaps)
    if shape is None:
        return False
    game = Game(RulesFile(str(name), source), {})
    for n in heaps:
        made = {tuple(sorted(p for (p,) in parts if p)) for parts, _, _ in game.options((n,))}
        assert made == shape.options[n], (source, n)
    return True


@pytest.mark.parametrize(
    "body",
    [
        "return [n - t for t in (1, 3, 40) if t <= n]",
        "return range(max(n - 25, 0), n - 3)",
        "return range(n)",
        "return [n - t for t in range(1, 20) if n - t > 0]",
        "return [max(n - t, 0) for t in (2, 5) if n > 0]",
        "return [n - k * k for k in range(1, isqrt(n) + 1)]",
        "return [n - k**3 for k in range(1, n + 1) if k**3 <= n]",
        "return [n - k * (k + 1) // 2 for k in range(1, n + 1) if k * (k + 1) // 2 <= n]",
        "return [n - (1 << k) for k in range(n.bit_length())]",
        "return [n - t for t in range(1, n + 1) if t % 3]",
        "return [n - t for t in range(1, n + 1, 2)]",
        "return [n - t for t in range(1, min(n, 50) + 1) if t % 7 != 2]",
        "return [split(a, n - a) for a in range(1, (n + 1) // 2)]",
        "return [split(a, n - a) for a in range(1, n) if 2 * a != n]",
        "return [split(max(i - 1, 0), max(n - i - 2, 0)) for i in range(n)]",
        "return [split(max(i - 2, 0), max(n - i - 3, 0)) for i in range(n)]",
        "return [split(a, n - t - a) for t in range(1, 15) for a in range(n - t + 1)]",
        "return [split(a, b) for a in range(n) for b in range(n - a)]",
        "yield from range(n)\nfor a in range(1, n):\n    yield split(a, n - a)",
        "if n == 3:\n    yield split()\nif n > 1:\n    yield split(n - 1)",
    ],
)
def test_heap_games_are_recognised(rules, body):
    path = rules(body)
    assert is_recognised_exactly(path, path.read_text(), range(70))


@pytest.mark.parametrize(
    "body",
    [
        "return [n - t for t in (1, 2) if t <= n and n != 10**9]",
        "return [n - t for t in (1, 2) if t <= n < 10**12]",
        "return [n - t for t in range(1, n // 2 + 1)]",
        "return [n - 1]",
        "return [n - t for t in (0, 1) if t <= n]",
        "return [n - t for t in (-1, 2) if t <= n]",
        "return [n - t for t in (1, 2) if t <= n and (n % 2 or t == 1)]",
        "return [n // 2] if n else []",
        "return [n - k * k for k in range(isqrt(n) + 1)]",
        "return [n - k * k for k in range(1, isqrt(n))]",
        "return [split(a, n - a) for a in range(2, n - 1)]",
        "return [split(a, n - a) for a in range(1, min(n, 10**6))]",
        "return [split(a, n - a) for a in range(n)]",
        "return [split(a, n - a) for a in range(1, n) if a == n - a]",
        "return [split(a, a) for a in range(n)]",
        "return [split(1, a, n - a - 1) for a in range(1, n - 1)]",
        "assert n < 10**15\nreturn range(n)",
        "x = 1 // (n - 10**9)\nreturn range(n)",
        "yield from range(n - 2)\nyield from (n - k for k in range(1, n) if k * k * 10**9 <= n)",
    ],
)
def test_games_that_differ_anywhere_are_not(rules, body):
    assert read_heaps(rules(body), {}, []) is None


def test_a_listed_take_is_checked_when_it_is_reached(rules):
    body = "return [n - k * k - (k == 50) for k in range(1, isqrt(n) + 1)]"
    shape = read_heaps(rules(body), {}, [2499, 2500])
    assert (2499 - 49 * 49,) in shape.options[2499]
    assert 2500 not in shape.options and not shape.is_complete


def test_a_listed_move_keeps_the_name_that_checkpoints_hold(rules):
    shape = read_heaps(rules("return [n - k * k for k in range(1, isqrt(n) + 1)]"), {}, [])
    name = "-(0 - k * k) for k from 1 if True from max(0, k * k if k > 0 else 0)"
    assert shape.text == f"none:{name} one:{name} two:"


def random_body(rng):
    def c():
        return rng.choice([0, 0, 1, 1, 2, 3])

    take = rng.choice(["1", "2", "t"])
    high = rng.choice([f"n - {c()}", f"n - {take} + {c()}", f"(n - {take}) // 2 + {c()}",
                       f"min(n, 12) + {c()}", f"isqrt(n) + {c()}"])  # fmt: skip
    guard = rng.choice(["True", "True", f"a + {c()} <= n", f"2 * a != n - {take}", "a * a <= n",
                        f"n > {c()}", "a % 2", f"a + {take} <= n", f"abs(a - 4) > {c()}"])  # fmt: skip
    move = rng.choice(["a", "n - a", "n - a * a", f"n - a - {take}", f"split(a, n - a - {take})",
                       f"split(max(a - {c()}, 0), max(n - a - {take}, 0))", "split(n - a, a)"])  # fmt: skip
    outer = f"for t in range({c()}, 14) " if take == "t" else ""
    return f"return [{move} {outer}for a in range({c()}, {high}) if {guard}]"


def test_whatever_is_recognised_among_random_rules_is_exact(rules):
    rng = random.Random(1)
    paths = (rules(random_body(rng)) for _ in range(700))
    assert sum(is_recognised_exactly(path, path.read_text(), range(30)) for path in paths) > 50


@pytest.mark.parametrize(
    "code",
    ["0.77", ".6", "4.07", "0.0", "4.", "0.1234567", "subtract:4,1,3", "subtract:2,5..20,7,29"],
)
def test_a_code_and_its_rules_file_are_one_game(code):
    assert is_recognised_exactly(code, rules_source(code), range(40))
