"""Laws that must be found, proved and printed well, with moves at any size."""

import json

import pytest
from automata.asking import GAMES, ask, check_by_search, defined, find, items, points, says, source

from grundy.detail.law import automata, periodic
from grundy.detail.law.law import Periodicity

FAR = 10**18


@pytest.mark.parametrize(
    ("game", "lows", "below", "printed"),
    [
        ("wythoff", {"a": 0, "b": 0}, 25, "min(a, b) != (gap + isqrt(5 * gap * gap)) // 2"),
        ("take_at_most_half", {"n": 1}, 140, "((n + 1) & n) != 0"),
        ("fibonacci_nim", {"n": 2}, 60, "return part != n"),
        ("stick_game", {"n": 0}, 99, "(0, 1, 0, 1, 2, 3, 2)[n % 7]"),
        ("kayles", {"n": 0}, 200, "(4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7)[n % 12]"),
        ("circle_of_coins", {"n": 1}, 200, "    return 0"),
    ],
)
def test_real_games_are_proved_and_agree_with_their_far_cases(game, lows, below, printed):
    asked = ask(game, **lows)
    law = find(asked)
    assert law.proved and printed in law.claim.source
    check_by_search(law, asked, points(asked[0], below))
    for case in json.loads((GAMES / f"{game}.json").read_text())["law"]["far"]:
        said, expect = says(law, case["args"]), case["expect"]
        assert bool(said) == (expect["outcome"] == "win")
        assert law.claim.kind != "grundy" or said == expect.get("grundy", said)


@pytest.mark.parametrize(
    ("game", "fixed", "lows", "below", "printed"),
    [
        ("discard_and_divide", {}, {"a": 1, "b": 1}, 20, "bits = (a - 1) | (b - 1)"),
        ("cf_halve_into_k_piles", {"k": 3}, {"n": 1}, 300, "claim_grundy(n // 2) == 1"),
        ("cf_halve_into_k_piles", {}, {"k": 1, "n": 0}, 20, "An automaton reads"),
        ("lasker_nim", {}, {"n": 0}, 70, "n + (-1, 0, 0, 1)[n % 4]"),
        ("cf_one_two_k", {"k": 999}, {"n": 0}, 50, "rest = n % 1000"),
        ("bash_plus", {"m": 4, "k": 7}, {"n": 1}, 99, "[n % 16]"),
        ("cf_three_kinds_of_attack", {"last": None}, {"soldiers": 0}, 99, "soldiers %"),
        ("cf_fixed_bites", {"a": 2, "b": 5}, {"v": 0}, 50, "v % 7 not in (0, 1)"),
    ],
)
def test_laws_of_one_part(game, fixed, lows, below, printed):
    asked = ask(game, fixed, **lows)
    law = find(asked)
    assert law.proved and printed in law.claim.source
    check_by_search(law, asked, points(asked[0], below))


@pytest.mark.parametrize(
    ("game", "name", "length", "misere", "printed"),
    [
        ("nim", "heaps", 2, False, "return heaps[0] ^ heaps[1]\n"),
        ("nim", "heaps", 3, False, "return heaps[0] ^ heaps[1] ^ heaps[2]\n"),
        ("nim", "heaps", 3, True, "int(max(heaps[0], heaps[1], heaps[2]) <= 1)"),
        ("staircase_nim", "balls", 4, False, "return balls[1] ^ balls[3]\n"),
    ],
)
def test_lists_of_a_given_length(game, name, length, misere, printed):
    asked = ask(game, misere=misere, **{name: items(length)})
    law = find(asked)
    assert law.proved and printed in law.claim.source
    lists = ((n % 7, n % 3, n % 5, n % 2)[:length] for n in range(60))
    check_by_search(law, asked, ({name: heaps} for heaps in lists))


@pytest.mark.parametrize(
    ("game", "fixed", "low", "periodicity"),
    [
        ("stick_game", {}, 0, Periodicity(7, 0)),
        ("stick_game", {"allowed": [2, 4, 7]}, 0, Periodicity(3, 8)),
        ("kayles", {}, 0, Periodicity(12, 71)),
        ("circle_of_coins", {}, 1, Periodicity(1, 3)),
        ("lasker_nim", {}, 0, Periodicity(4, 1, 4)),
        ("cf_halve_into_k_piles", {"k": 10**9}, 0, Periodicity(2, 3)),
        ("def moves(n): return range(n - 2)", {}, 0, Periodicity(3, 0, 1)),
    ],
)
def test_period_preperiod_and_saltus_are_the_least(game, fixed, low, periodicity):
    assert periodic.find(*ask(game, fixed, n=low)).periodicity == periodicity


def test_splits_listed_smaller_part_first_still_meet_guy_and_smith():
    dawsons_kayles = """
        from grundy import split
        def moves(n):
            for left in range(n // 2):
                yield split(left, n - 2 - left)
    """
    asked = ask(dawsons_kayles, n=0)
    law = periodic.find(*asked)
    assert law.periodicity == Periodicity(34, 53) and "Guy and Smith" in law.account
    check_by_search(law, asked, points(asked[0], 300))


def test_the_limits_of_a_problem_do_not_hide_a_period():
    limited = source("stick_game") + "def valid(n): return 1 <= n <= 10**18"
    assert periodic.find(*ask(limited, n=0)).periodicity == Periodicity(7, 1)


def test_a_period_in_two_arguments():
    king = """
        def moves(x, y):
            for dx, dy in (1, 0), (0, 1), (1, 1):
                if x >= dx and y >= dy:
                    yield x - dx, y - dy
    """
    asked = ask(king, outcome_only=True, x=0, y=0)
    law = periodic.find(*asked)
    assert "values[x % 2][y % 2]" in law.claim.source
    check_by_search(law, asked, points(asked[0], 20))


def test_other_bases_are_tried_when_the_moves_divide_by_them():
    asked = ask("def moves(n): return [n // 3] if n else []", n=0)
    law = find(asked)
    assert "base 3" in law.account
    check_by_search(law, asked, points(asked[0], 300))


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("p = 1\n while p <= n:\n  yield n - p\n  p *= 2", "return n % 3\n"),
        ("p = 1\n while p < n + 1:\n  yield n - p\n  p <<= 2", "(0, 1, 0, 1, 2)[n % 5]"),
        ("for e in range(n.bit_length()): yield n - 2**e", "return n % 3\n"),
        ("for e in range(n.bit_length()):\n  if n >> e & 1: yield n ^ 1 << e", 'count("1") % 2'),
        ("if n: yield from (n - 1, n // 2)", "state = table[state][n >> place & 1]"),
    ],
)
def test_moves_by_powers_of_two(body, printed):
    asked = ask(f"def moves(n):\n {body}", n=0)
    law = find(asked)
    assert printed in law.claim.source
    check_by_search(law, asked, points(asked[0], 150))


@pytest.mark.parametrize(
    "body",
    [
        "p = 1\n while p <= n:\n  yield n - p\n  p *= 2\n if p > 10**9: yield 0",
        "p = 1\n while p <= n:\n  yield n - p\n  n -= p // 10**9\n  p *= 2",
        "p = 1\n while p <= n:\n  if p > 10**9: continue\n  yield n - p\n  p *= 2",
    ],
)
def test_loops_that_only_look_like_doubling_are_left_alone(body):
    assert find(ask(f"def moves(n):\n {body}", n=0)) is None


def test_draws_and_negative_loop_variables():
    game = """
        def result(n):
            return "draw" if n == 3 else None
        def moves(n):
            for change in range(-(n // 2), 0):
                yield n + change
    """
    asked = ask(game, n=0)
    law = find(asked)
    assert law.claim.kind == "outcome"
    check_by_search(law, asked, points(asked[0], 300))


def test_winning_moves_at_ten_to_the_eighteen():
    law = find(ask("wythoff", a=0, b=0))
    ((a, b),) = defined(law.move_to, "move_to", {})((FAR, FAR + 12345), 0, 0)
    taken = {FAR - a, FAR + 12345 - b} - {0}
    assert len(taken) == 1 and taken.pop() > 0 and not says(law, {"a": a, "b": b})

    law = find(ask("kayles", n=0))
    (left,), (right,) = defined(law.move_to, "move_to", {})((FAR,), 0, 0)
    assert FAR - left - right in (1, 2) and says(law, {"n": left}) == says(law, {"n": right})

    law = find(ask("fibonacci_nim", n=2))
    move_to = defined(law.move_to, "move_to", {})
    ((n, last),) = move_to((FAR, None), 0, 0)
    assert n + last == FAR and n > 0 and move_to((n, last), 1, 0) is None


@pytest.mark.parametrize(
    ("game", "lows", "printed"),
    [
        ("cutcake", {"rows": 1, "cols": 1}, "cols.bit_length() > rows.bit_length()"),
        ("cf_subtract_proper_divisor", {"n": 1}, "claim_wins(n // 4)"),
    ],
)
def test_rules_that_no_proof_can_read_get_a_checked_law(game, lows, printed):
    law = automata.guess(*ask(game, **lows))
    assert law.status == "checked" and printed in law.claim.source
    for case in json.loads((GAMES / f"{game}.json").read_text())["law"]["far"]:
        assert says(law, case["args"]) == (case["expect"]["outcome"] == "win")
