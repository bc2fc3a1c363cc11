"""Sliding windows, step functions and independent items: proved when due, and only then."""

import itertools
import json
import random
import shutil

import pytest
from automata.asking import GAMES, ask, check_by_search, defined, find, points, says, source

from grundy.detail.law import theorems
from grundy.detail.law.tables import Tables
from grundy.detail.law.terms import apply, const, evaluate, if_, var
from grundy.detail.law.theorems.enclosure import Undefined, enclose

needs_z3 = pytest.mark.skipif(shutil.which("z3") is None, reason="Z3 is not installed")
ANY_LIST = ("0", None, True)


def taking(takes):
    return f"from math import isqrt\ndef moves(n): return [n - take for take in {takes}]"


def far_cases(game):
    return json.loads((GAMES / f"{game}.json").read_text())["law"]["far"]


def xor(values):
    total = 0
    for value in values:
        total ^= value
    return total


@needs_z3
@pytest.mark.parametrize(
    "takes",
    [
        "range(1, n // 2 + 1)",
        "range(1, 2 * n // 3 + 1)",
        "range(1, (n + 1) // 2)",
        "range(1, n + 1) if 7 * take <= n",
        "range(1, isqrt(n) + 1)",
    ],
)
def test_sliding_windows(takes):
    asked = ask(taking(takes), n=1)
    law = theorems.find(*asked)
    assert law.proved
    check_by_search(law, asked, points(asked[0], 130))


@needs_z3
def test_a_window_with_a_symbolic_divisor():
    asked = ask("at_take_up_to_a_kth", k=1, x=0)
    law = theorems.find(*asked)
    check_by_search(law, asked, ({"k": k, "x": x} for k in (1, 2, 5, 9) for x in range(120)))
    for case in far_cases("at_take_up_to_a_kth"):
        values = (says(law, {"x": x, "k": k}) for x, k in case["args"]["piles"])
        assert xor(values) == case["expect"]["grundy"]
    ((left, k),) = defined(law.move_to, "move_to", {})((10**18, 7), 0, 5)
    assert 0 < 10**18 - left <= 10**18 // 7 and says(law, {"x": left, "k": k}) == 5


@needs_z3
@pytest.mark.parametrize(
    "takes",
    [
        "range(2, n // 2 + 1)",
        "range(1, n // 3 * 2 + 1)",
        "range(1, n % 10**9 // 2 + 1)",
        "range(1, n // 2 + 1) if take != 10**9",
        "range(1, n // 2 + 1, 2)",
        "range(1, n // 2 + 1 + 0 // (n - 10**9))",
        "range(0, n // 2 + 1)",
    ],
)
def test_what_is_no_sliding_window(takes):
    assert theorems.find(*ask(taking(takes), n=1)) is None


def test_enclosures_hold_every_value():
    generator, n = random.Random(0), var("n")
    ops = ["+", "-", "*", "//", "%", "min", "max", "<", "==", "!=", ">=", "and", "or"]

    def term(depth):
        if depth == 0:
            return generator.choice([n, n, const(generator.randint(-4, 9))])
        left, right = term(depth - 1), term(generator.randrange(depth))
        others = [abs(left), -left, apply("isqrt", left), left**2, if_(right, left, n)]
        return generator.choice([*others, *(apply(op, left, right) for op in ops)])

    enclosed = 0
    for _ in range(1500):
        chosen, low = term(3), generator.randint(-6, 20)
        high = low + generator.randint(0, 6)
        try:
            least, most = enclose(chosen, {"n": (low, high)})
        except Undefined:
            continue
        enclosed += 1
        assert all(least <= evaluate(chosen, {"n": x}) <= most for x in range(low, high + 1))
    assert enclosed > 700


def test_steps_between_floating_point_roots():
    asked = ask("cf_shrink_between_roots", x=("1", "777777777777"))
    law = theorems.find(*asked)
    assert "floating-point" in law.account
    check_by_search(law, asked, ({"x": x} for x in [*range(1, 100), 6723, 6724, 50625, 50626]))
    for case in far_cases("cf_shrink_between_roots"):
        assert xor(says(law, {"x": x}) for x in case["args"]["piles"]) == case["expect"]["grundy"]
    assert theorems.find(*ask("cf_shrink_between_roots", x=("1", "10**18"))) is None
    assert theorems.find(*ask("cf_shrink_between_roots", x=1)) is None


def test_random_step_games_agree_with_search():
    generator, proved = random.Random(1), 0
    ends = [
        "n // 2",
        "n // 3",
        "n // 7",
        "isqrt(n)",
        "(n + 2) // 4",
        "2 * n // 3",
        "1",
        "n // 2 - 3",
    ]
    guards = ["n > 1", "n > 1", "n > 40", "1 < n != 100", "1 < n < 333"]
    for _ in range(25):
        text = "from math import isqrt\ndef moves(n):\n"
        for _ in range(generator.randint(1, 3)):
            low, high = generator.choice(ends), generator.choice(ends)
            options = generator.choice([f"range({low}, {high} + 1)", f"[{low}]"])
            text += f"    if {generator.choice(guards)}: yield from {options}\n"
        asked = ask(text, n=("0", "1500"))
        law = theorems.by_steps(asked[0])
        if law is not None:
            proved += 1
            values = [asked[1].verdict({"n": n}).grundy for n in range(1501)]
            claim = defined(law.claim.source, "claim_grundy", {})
            assert list(map(claim, range(1501))) == values, text
            check_by_search(law, asked, ({"n": n} for n in range(0, 1500, 97)))
    assert proved >= 12


def by_items(asked):
    return theorems.by_items(asked[0], lambda question: find((question, Tables(question))))


def over_items(body, header="for i, h in enumerate(heaps):"):
    return f"def moves(heaps):\n {header}\n" + "".join(f"  {line}\n" for line in body.split("; "))


@pytest.mark.parametrize(
    "game",
    [
        "nim",
        over_items("if h > 1: yield sorted([*heaps[:i], h - 2, *heaps[i + 1:]])"),
        over_items("for a in range(h): yield heaps[:i] + (a, h - 1 - a) + heaps[i + 1:]"),
        over_items(
            "for take in range(1, min(heaps[i], 3) + 1):;  after = list(heaps);  after[i] -= take;  yield after",
            "for i in range(len(heaps)):",
        ),
        "def moves(heaps): return [heaps[:i] + (h // 2,) + heaps[i + 1:] for i, h in enumerate(heaps) if h]",
    ],
    ids=["nim", "sorted", "splitting", "copied", "comprehension"],
)
def test_independent_items_of_any_number(game):
    asked = ask(game, heaps=ANY_LIST)
    law = by_items(asked)
    lists = (heaps for size in range(4) for heaps in itertools.product((0, 2, 3, 5), repeat=size))
    check_by_search(law, asked, ({"heaps": heaps} for heaps in lists))


REPLACE = "yield heaps[:i] + (h - 1,) + heaps[i + 1:]"


@pytest.mark.parametrize(
    "game",
    [
        over_items(f"if h and i < 20: {REPLACE}"),
        over_items(f"if h and len(heaps) < 20: {REPLACE}"),
        over_items(f"if h > heaps[i - 1] % 1: {REPLACE}"),
        over_items(f"if h:;  {REPLACE};  break"),
        over_items(f"if h:;  {REPLACE};  return"),
        over_items(f"for _ in (): pass; else:;  if h == 99: break; if h: {REPLACE}"),
        over_items("if h: yield heaps[:i] + (h - 1,) + heaps[i + 2:]"),
        over_items("if h: yield sorted(heaps[:i]) + [h - 1] + list(heaps[i + 1:])"),
        over_items("after = list(heaps); after[0] -= 1; if h: yield after"),
        over_items(f"if h != 99: last = h; if last: {REPLACE}"),
        over_items(f"if h: {REPLACE}") + "def enumerate(items): return [(0, items[0])]",
        over_items(f"if h: {REPLACE}") + "misere = True",
        over_items(f"if h: {REPLACE}") + "def start(heaps): return heaps[:20]",
    ],
)
def test_items_that_are_not_independent(game):
    assert by_items(ask(over_items(f"if h: {REPLACE}"), heaps=ANY_LIST)).proved
    assert by_items(ask(game, heaps=ANY_LIST)) is None


def test_coin_turning():
    asked = ask("mock_turtles", heads=ANY_LIST)
    law = by_items(asked)
    check_by_search(law, asked, ({"heads": h} for h in itertools.combinations(range(7), 3)))
    assert says(law, {"heads": (4, 4)}) == 8
    for case in far_cases("mock_turtles"):
        assert says(law, case["args"]) == case["expect"]["grundy"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{last, *others}", "{last, *others, 0}"),
        ("{last, *others}", "{last, *others, last // 2 - 1 + (last < 2)}"),
        ("{last, *others}", "{*others}"),
        ("heads ^", "heads -"),
        ("range(3)", "range(min(3, 20 - len(heads)))"),
    ],
)
def test_sets_outside_the_theorem_of_coin_turning(old, new):
    assert by_items(ask(source("mock_turtles").replace(old, new), heads=ANY_LIST)) is None


def by_arguments(asked):
    def find_grundy(question):
        group = question, Tables(question)
        return find(group) if "k" not in question.names else theorems.find(*group)

    return theorems.by_arguments(asked[0], find_grundy)


TWO_HEAPS = """
k = 2
def moves(a, b):
    for take in range(1, a // k + 1):
        yield a - take, b
    for take in range(1, b // 3 + 1):
        yield a, b - take
"""


@needs_z3
def test_arguments_that_no_move_connects():
    asked = ask(TWO_HEAPS, k=1, a=0, b=0)
    law = by_arguments(asked)
    assert "return value_of_a(a) ^ value_of_b(b)" in law.claim.source
    check_by_search(law, asked, ({"k": n % 4 + 1, "a": n % 23, "b": n % 29} for n in range(300)))


def test_a_group_may_hold_several_arguments():
    game = """
        def moves(a, n, b):
            if n: yield a, n - 1, b
            for take in range(1, min(a, b) + 1): yield a - take, n, b - take
    """
    asked = ask(game, a=0, n=0, b=0)
    law = by_arguments(asked)
    assert "For a, b: " in law.account and "For n: " in law.account
    check_by_search(law, asked, points(asked[0], 6))


@needs_z3
@pytest.mark.parametrize(
    "more",
    [
        "    if a == b == 10**9: yield 0, b",
        "    if b == 10**9: yield 0, b - 1",
        "    assert a + b < 10**9",
        "    assert b < 10**9",
        "    if k > 10**9: yield a, b",
        "misere = True",
    ],
)
def test_arguments_that_are_connected(more):
    assert by_arguments(ask(TWO_HEAPS + more, k=1, a=0, b=0)) is None
