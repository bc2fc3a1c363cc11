"""A recognised shape must give exactly the moves that CPython gives."""

import random
import textwrap

import pytest

from grundy.detail.law.guarded import Unsupported
from grundy.detail.law.heap.shape import recognise
from grundy.detail.rules.file import RulesFile
from grundy.detail.rules.game import Game
from grundy.detail.rules.heap_code import rules_source, shape_of_code

HEAD = "from math import isqrt\nfrom grundy import split\n\ndef moves(n):\n"


def game_of(body):
    source = HEAD + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n"
    return Game(RulesFile("rules.py", source), {})


def members(runs, n):
    return {
        t for first, last in runs for t in range(first, 1 + (n if last is None else min(n, last)))
    }


def assert_same_moves(game, shape, heaps=range(30)):
    for n in heaps:
        none, one = members(shape.none, n), members(shape.one, n)
        for sequence in shape.sequences:
            more = sequence.up_to(n)
            none, one = none.union(more[0]), one.union(more[1])
        expected = {(n - take,) for take in one if take < n} | ({()} if n in none else set())
        for take in members(shape.two, n):
            pairs = ((a, n - take - a) for a in range(1, (n - take) // 2 + 1))
            expected |= {(a, b) for a, b in pairs if a != b or not shape.unequal}
        made = {tuple(sorted(p for (p,) in parts if p)) for parts, _, _ in game.options((n,))}
        assert made == expected, (game.file.source, n)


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
def test_heap_games_are_recognised(body):
    game = game_of(body)
    shape = recognise(game)
    assert shape is not None
    assert_same_moves(game, shape, range(70))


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
def test_games_that_differ_anywhere_are_not(body):
    assert recognise(game_of(body)) is None


def test_a_listed_take_is_checked_when_it_is_reached():
    body = "return [n - k * k - (k == 50) for k in range(1, isqrt(n) + 1)]"
    (sequence,) = recognise(game_of(body)).sequences
    assert sequence.up_to(2499)[1][-1] == 49 * 49
    with pytest.raises(Unsupported):
        sequence.up_to(2500)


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


def test_whatever_is_recognised_among_random_rules_is_exact():
    rng = random.Random(1)
    recognised = 0
    for _ in range(700):
        game = game_of(random_body(rng))
        shape = recognise(game)
        if shape is not None:
            assert_same_moves(game, shape)
            recognised += 1
    assert recognised > 50


@pytest.mark.parametrize(
    "code",
    ["0.77", ".6", "4.07", "0.0", "4.", "0.1234567", "subtract:4,1,3", "subtract:2,5..20,7,29"],
)
def test_a_code_and_its_rules_file_are_one_game(code):
    assert_same_moves(Game(RulesFile(code, rules_source(code)), {}), shape_of_code(code), range(40))
