"""Periods and automata, as a user meets them."""

import itertools
from math import isqrt


def claim_of(law):
    names = {}
    exec(law["python"], names)
    return next(value for name, value in names.items() if name.startswith("claim_"))


def test_the_best_move_is_not_mistaken_for_its_twin_without_again(grundy):
    rules = grundy.rules("""
        from grundy import again

        def moves(n):
            if n > 0:
                yield n - 1
                yield again(n - 1)
    """)
    answer = grundy.json("solve", rules, "n=1e18", "--method", "law")
    assert answer["outcome"] == "win" and answer["best"]["again"]


def test_a_beatty_law_is_found_and_proved(grundy):
    rules = grundy.rules("""
        def moves(x, y):
            for k in range(1, x + 1):
                yield x - k, y
            for k in range(1, y + 1):
                yield x, y - k
            for k in range(1, x + 1):
                for l in range(max(1, k - 1), min(y, k + 1) + 1):
                    yield x - k, y - l
    """)
    law = grundy.json("law", rules, "x=0..", "y=0..")
    assert law["status"] == "proved"
    wins = claim_of(law)
    # Fraenkel (1982): the losses are floor(k * sqrt(2)) and 2 * k more.
    for k, off in itertools.product((1, 2, 7, 10**17), (-1, 0, 1)):
        x = isqrt(2 * k * k) + off
        assert wins(x, x + 2 * k) == wins(x + 2 * k, x) == (off != 0)
