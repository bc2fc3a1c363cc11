"""The laws that theorems give, and their moves, against a plain search."""

import functools
import itertools
import operator

import pytest
from theorems.list_games import NIM
from theorems.naive import (
    Search,
    best_position,
    claim_of,
    far_cases,
    law_of,
    short_lists,
    solved,
    source,
)


def xor(values):
    return functools.reduce(operator.xor, values, 0)


def check_best_move(grundy, game, position, **values):
    """Twice, as the second answer comes from the cache."""
    search = Search(game)
    assert search.grundy(position) != 0
    for _ in range(2):
        best = best_position(solved(grundy, game, **values))
        assert best in search.options(position) and search.grundy(best) == 0


def test_a_window_with_a_symbolic_divisor(grundy):
    game = "at_take_up_to_a_kth"
    claim, search = claim_of(law_of(grundy, game, "k=1..", "x=0..")), Search(game)
    for k, x in itertools.product((1, 2, 5, 9), range(120)):
        assert claim(k=k, x=x) == search.grundy((x, k))
    for case in far_cases(game):
        assert xor(claim(x=x, k=k) for x, k in case["args"]["piles"]) == case["expect"]["grundy"]
    left, k = best_position(solved(grundy, game, x=10**18, k=7))
    assert k == 7 and 0 < 10**18 - left <= 10**18 // 7 and claim(x=left, k=7) == 0


def test_steps_between_floating_point_roots(grundy):
    game = "cf_shrink_between_roots"
    law = law_of(grundy, game, "piles=[1..777777777777]")
    assert "floating-point" in law["account"]
    for case in far_cases(game):
        assert claim_of(law)(case["args"]["piles"]) == case["expect"]["grundy"]
    check_best_move(grundy, game, (50626,), x=50626)


@pytest.mark.parametrize("spelling", NIM)
def test_nim_however_it_is_spelt(grundy, spelling):
    game = NIM[spelling]
    answer = solved(grundy, game, heaps=[9, 3, 12, 3, 1])
    assert answer["grundy"] == 4
    (best,) = best_position(answer)
    assert (best,) in Search(game).options(((9, 3, 12, 3, 1),)) and xor(best) == 0
    law = law_of(grundy, game, "heaps=[0..]")
    claim = claim_of(law)
    assert all(claim(heaps) == xor(heaps) for heaps in [*short_lists(), range(10**18, 10**18 + 99)])


def over_items(body):
    return f"def moves(heaps):\n for i, h in enumerate(heaps):\n  {body}\n"


@pytest.mark.parametrize(
    "game",
    [
        over_items("if h > 1: yield sorted([*heaps[:i], h - 2, *heaps[i + 1:]])"),
        over_items("for a in range(h): yield heaps[:i] + (a, h - 1 - a) + heaps[i + 1:]"),
        over_items("for t in range(1, min(h, 3) + 1): yield heaps[:i] + (h - t,) + heaps[i + 1:]"),
        over_items("if h: yield heaps[:i] + (h // 2,) + heaps[i + 1:]"),
    ],
    ids=["sorted", "splitting", "bounded", "halving"],
)
def test_independent_items_of_any_number(grundy, game):
    claim, search = claim_of(law_of(grundy, game, "heaps=[0..]")), Search(game)
    lists = short_lists((0, 2, 3, 5))
    assert all(claim(heaps) == search.grundy((heaps,)) for heaps in lists)
    heaps = next(heaps for heaps in reversed(lists) if claim(heaps))
    check_best_move(grundy, game, (heaps,), heaps=list(heaps))


def test_items_with_a_parameter(grundy):
    game = "m = 3\n" + over_items(
        "for t in range(1, min(h, m) + 1): yield heaps[:i] + (h - t,) + heaps[i + 1:]"
    )
    law = law_of(grundy, game, "m=1..", "heaps=[0..]")
    for m in (1, 2, 4):
        claim, search = claim_of(law, m=m), Search(game, m=m)
        assert all(claim(heaps) == search.grundy((heaps,)) for heaps in short_lists())


def test_coin_turning(grundy):
    claim, search = claim_of(law_of(grundy, "mock_turtles", "heads=[0..]")), Search("mock_turtles")
    for heads in itertools.combinations(range(7), 3):
        assert claim(heads) == search.grundy((frozenset(heads),))
    assert claim((4, 4)) == 8
    for case in far_cases("mock_turtles"):
        assert claim(case["args"]["heads"]) == case["expect"]["grundy"]
    heads = {10**9, 12345, 77}
    (best,) = best_position(solved(grundy, "mock_turtles", heads=sorted(heads)))
    turned = heads ^ set(best)
    assert claim(best) == 0 and len(turned) <= 3 and max(turned) in heads


def test_a_coin_that_is_named_twice_is_turned_once(grundy):
    game = source("mock_turtles").replace("{last, *others}", "{last, *others, 0}")
    claim, search = claim_of(law_of(grundy, game, "heads=[0..]")), Search(game)
    for heads in itertools.combinations(range(7), 3):
        assert claim(heads) == search.grundy((frozenset(heads),))


@pytest.mark.parametrize("spelling", ["slices", "pop and append"])
def test_misere_nim(grundy, spelling):
    game = NIM[spelling]
    claim, search = claim_of(law_of(grundy, game, "heaps=[0..]", "--misere"), "wins"), Search(game)
    assert all(claim(heaps) == search.wins_misere((heaps,)) for heaps in short_lists())
    for heaps in [(1, 1, 6), (1, 6), (1, 0, 1), (3, 5, 2)]:
        best = best_position(solved(grundy, game, "--misere", heaps=list(heaps)))
        assert best in search.options((heaps,)) and not search.wins_misere(best)


def test_staircase_nim(grundy):
    claim, search = (
        claim_of(law_of(grundy, "staircase_nim", "balls=[0..]")),
        Search("staircase_nim"),
    )
    assert all(claim(balls) == search.grundy((balls,)) for balls in short_lists((0, 1, 3), 4))
    balls = [10**18 + i * i for i in range(40)]
    for _ in range(2):
        (best,) = best_position(solved(grundy, "staircase_nim", balls=balls))
        low, high = (i for i in range(40) if best[i] != balls[i])
        assert high == low + 1 and best[low] - balls[low] == balls[high] - best[high] > 0
        assert xor(best[1::2]) == 0


def test_a_game_on_counts(grundy):
    game = """
        def moves(a):
            for i in range(len(a)):
                for j in range(i):
                    if a[i] % 2 == a[j] % 2 == 1:
                        yield a[:j] + (a[j] - 1,) + a[j + 1:i] + (a[i] - 1,) + a[i + 1:]
    """
    claim, search = claim_of(law_of(grundy, game, "a=[0..]"), "wins"), Search(game)
    assert all(claim(a) == (search.grundy((a,)) != 0) for a in short_lists((0, 1, 3), 5))
    a = (10**18 + 1, *range(0, 60, 2), 7, 4, 9)
    best = best_position(solved(grundy, game, "--outcome-only", a=list(a)))
    assert best in search.options((a,))


XOR = "from functools import reduce\nfrom operator import xor\n"


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        ("nim", "def claim_wins(a): return reduce(xor, a, 0) != 0"),
        ("staircase_nim", "def claim_grundy(a): return reduce(xor, a[1::2], 0)"),
        (
            "lasker_nim",
            "def claim_grundy(a): return reduce(xor, (h and h + (-1, 0, 0, 1)[h % 4] for h in a), 0)",
        ),
    ],
    ids=["items", "folds", "parts"],
)
def test_a_claim_of_the_file_for_any_length(grundy, game, claim):
    rules = source(game).replace("heaps", "a").replace("balls", "a")
    verdict = grundy.json("prove", grundy.rules(f"{rules}\n{XOR}{claim}"), "a=[0..]")
    assert verdict["status"] == "proved" and "law" not in verdict


TWO_HEAPS = """
k = 2
def moves(a, b):
    for take in range(1, a // k + 1):
        yield a - take, b
    for take in range(1, b // 3 + 1):
        yield a, b - take
"""


def test_arguments_that_no_move_connects(grundy):
    law = law_of(grundy, TWO_HEAPS, "k=1..", "a=0..", "b=0..")
    assert "No move connects" in law["account"]
    for k in (1, 2, 4):
        claim, search = claim_of(law, k=k), Search(TWO_HEAPS, k=k)
        assert all(claim(n % 23, n % 29) == search.grundy((n % 23, n % 29)) for n in range(300))
    check_best_move(grundy, TWO_HEAPS, (40, 33), a=40, b=33)


def test_a_group_may_hold_several_arguments(grundy):
    game = """
        def moves(a, n, b):
            if n: yield a, n - 1, b
            for take in range(1, min(a, b) + 1): yield a - take, n, b - take
    """
    law, search = law_of(grundy, game, "a=0..", "n=0..", "b=0.."), Search(game)
    assert "For a, b: " in law["account"] and "For n: " in law["account"]
    claim = claim_of(law)
    assert all(claim(*p) == search.grundy(p) for p in itertools.product(range(6), repeat=3))
    check_best_move(grundy, game, (7, 3, 9), a=7, n=3, b=9)
