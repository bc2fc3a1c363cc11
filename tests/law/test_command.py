"""`grundy law`, as a user runs it."""

import itertools
import shutil
import subprocess
from math import isqrt

import pytest

HUGE = [10**18 + offset for offset in range(7)]


def claim(law, **parameters):
    names = dict(parameters)
    exec(law["python"], names)
    return next(value for name, value in names.items() if name.startswith("claim_"))


def bash_plus_wins(n, m, k):
    if k == 1:
        return True
    rest = n % ((m + 1) * (k // 2) + 1)
    return rest == 1 if rest <= 1 else rest % (m + 1) != 1


def test_the_bash_game_gets_its_editorial_line(grundy):
    law = grundy.json("law", "bash", "n=0..", "m=1..")
    assert law["status"] == "proved"
    assert law["python"] == "def claim_wins(n):\n    return n % (m + 1) != 0\n"
    assert law["python_grundy"] == "def claim_grundy(n):\n    return n % (m + 1)\n"
    assert law["domain"] == {"n": "0..", "m": "1.."}
    assert law["checked_up_to"]["n"] > 500


def test_bash_plus_is_proved_with_every_parameter_symbolic(grundy, games):
    law = grundy.json("law", games / "bash_plus.py", "n=1..", "m=1..", "k=1..")
    assert law["status"] == "proved"
    assert law["python"].count("\n") <= 5
    for m, k in itertools.product((1, 2, 7, 10**9), (1, 2, 9, 10**9)):
        wins = claim(law, m=m, k=k)
        for n in [*range(1, 80), *HUGE]:
            assert wins(n) == bash_plus_wins(n, m, k)


def test_a_period_may_depend_on_a_residue_of_the_parameter(grundy, games):
    law = grundy.json("law", games / "cf_one_two_k.py", "n=0..", "k=3..")
    assert law["status"] == "proved"
    for k, n in itertools.product((299, 300, 301), range(1000)):
        rest = n % (k + 1) if k % 3 == 0 else n % 3
        assert claim(law, k=k)(n) == (rest == k or rest % 3 != 0)


def test_a_start_that_splits_gets_the_xor_of_the_law_of_one_part(grundy, games):
    rules = games / "at_take_between_l_and_r.py"
    one = grundy.json("law", rules, "n=0..", "L=1..", "R=L..")
    assert one["python"] == "def claim_grundy(n):\n    return n % (L + R) // L\n"
    many = grundy.json("law", rules, "L=1..", "R=L..", "piles=[1..]")
    assert one["status"] == many["status"] == "proved"
    assert claim(many, L=91, R=1310)([891840822, 807114040, 944973044]) == 1


def test_wythoff_is_told_in_exact_integers(grundy, games):
    law = grundy.json("law", games / "wythoff.py", "a=0..", "b=0..")
    assert law["status"] == "proved" and "isqrt" in law["python"]
    for gap in HUGE:
        low = (gap + isqrt(5 * gap * gap)) // 2
        assert [claim(law)(a, a + gap) for a in (low - 1, low, low + 1)] == [True, False, True]


def test_a_periodic_law_names_its_period(grundy, games):
    law = grundy.json("law", games / "kayles.py", "n=0..")
    assert (law["status"], law["period"], law["preperiod"], law["saltus"]) == ("proved", 12, 71, 0)


def test_a_long_prefix_does_not_pass_for_the_law(grundy):
    rules = grundy.rules("def moves(n):\n    return [n - s for s in (1, 2, 999) if s <= n]\n")
    law = grundy.json("law", rules, "n=0..")
    assert law["period"] == 1000 and claim(law)(999) == 3


@pytest.mark.parametrize("game", ["grundys_game", "subtract_square"])
def test_open_problems_stay_unproved(grundy, games, game):
    report = grundy.json("law", games / f"{game}.py", "n=1..", "--time-limit=10", status=3)
    assert report["status"] == "none"


def test_the_whole_text_can_be_pasted_into_the_file_and_proved(grundy, games):
    text = grundy.text("law", games / "bash.py", "n=0..", "m=1..", "--misere")
    assert "# Proved for n=0.. m=1.." in text and "n % (m + 1) != 1" in text
    rules = grundy.rules((games / "bash.py").read_text() + text)
    assert grundy.json("prove", rules, "n=0..", "m=1..", "--misere")["status"] == "proved"


@pytest.mark.skipif(not shutil.which("cvc5"), reason="needs cvc5")
def test_a_second_solver_accepts_the_certificate(grundy, games):
    grundy.text("law", games / "bash.py", "n=0..", "m=1..", "--outcome-only", "--certificate", "c")
    files = sorted((grundy.folder / "c").glob("*.smt2"))
    assert files
    for file in files:
        assert subprocess.check_output(["cvc5", file], text=True).split() == ["unsat"]


def test_a_range_that_begins_beyond_the_tables_gets_the_same_law(grundy, games):
    law = grundy.json("law", games / "bash.py", "n=1e9..1e18", "m=1000..", "--outcome-only")
    assert law["status"] == "proved" and "n % (m + 1) != 0" in law["python"]


def test_a_small_domain_is_proved_by_searching_all_of_it(grundy, games):
    law = grundy.json("law", games / "cf_subtract_proper_divisor.py", "n=1..300", "--outcome-only")
    assert law["status"] == "proved" and "300 points" in law["account"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["bash", "n=5"], "needs a range"),
        (["bash", "m=1.."], "needs n="),
        (["bash", "n=0..", "q=1.."], "has no 'q'"),
        (["bash", "n=5..1"], "no point"),
        (["at_take_up_to_a_kth", "x=0..", "k=0.."], "ZeroDivisionError"),
    ],
)
def test_bad_input_names_its_cause(grundy, games, words, cause):
    assert cause in grundy.error("law", games / f"{words[0]}.py", *words[1:])
