"""A loop over a set that leaves early never skips an item on which CPython could raise."""

import pytest
from compile.twin import Twin, game_of

from grundy.detail.compile.translate import source_of
from grundy.detail.compile.tree import Refusal

# CPython meets 8 before 1 in {8, 1}, and native code after it. `n` picks the loop.
RULES = """
from itertools import combinations

def hit(x):
    return 12 // (8 - x) == 1

def found(items):
    for x in items:
        for y in {x, x + 16}:
            if hit(y):
                return True
    return False

def reaches(items):
    stack, seen = [0], {0}
    while stack:
        here = stack.pop()
        for there in items:
            if there not in seen:
                seen.add(there)
                stack.append(there)
    return any(hit(x) for x in items if x in seen)

def result(n, a, b):
    if n == 0:
        for x in {a, b}:
            if hit(x):
                return "win"

def moves(n, a, b):
    items, flag = {a, b}, False
    if n == 1:
        flag = any(hit(x) for x in items)
    elif n == 2:
        flag = found(items)
    elif n == 3:
        for x in list(items):
            if hit(x):
                flag = True
                break
    elif n == 4:
        flag = not all(not hit(sum(pair)) for pair in combinations(items | {0}, 2))
    elif n == 5:
        flag = reaches(items)
    elif n == 6:
        flag = True in map(hit, frozenset(items) if a > 1 else (b, a))
    if flag:
        yield n, a - 1, b
"""


def test_every_kind_of_loop_tries_every_item(tmp_path):
    twin = Twin(RULES, [(0, 0, 0)], tmp_path)
    for n in range(7):
        assert twin.compare((n, 8, 1)) == "error", n
        assert {twin.compare((n, a, b)) for a in (2, 3, 30) for b in (2, 9, 40)} == {"same"}, n
    assert twin.compare((6, 1, 3)) == "same"


def test_a_flood_fill_whose_test_may_raise_on_some_ways_only_is_refused():
    source = RULES.replace("if there not in seen:", "if there not in seen and 6 // (here - 3):")
    with pytest.raises(Refusal, match="order of a set"):
        source_of(game_of(source), [(0, 0, 0)])


def test_native_code_gives_no_answer_where_cpython_raises(grundy):
    rules = grundy.rules("""
        def moves(n):
            if n > 0 and any(12 // (8 - x) == 1 for x in {n % 2, 8}):
                yield n - 1
    """)
    assert "ZeroDivisionError" in grundy.error("solve", rules, "n=4")
    assert "rules.py:2" in grundy.error("solve", rules, "n=4", "--engine=native", status=3)


def test_native_code_does_not_skip_an_endless_loop(grundy):
    rules = grundy.rules("""
        def ends(x):
            while x == 8:
                pass
            return True

        def moves(n):
            if n > 0 and any(ends(x) for x in {8, n % 2}):
                yield n - 1
    """)
    grundy.error("solve", rules, "n=1", "--engine=native", "--time-limit=2", status=3)
